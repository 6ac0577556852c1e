"""The forms that upload a list of buttons or a zip of art, and that confirm one."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.catalogue.importing.art.archive import MAX_ZIP_MB
from games.catalogue.importing.decode_file import MAX_FILE_MB, MAX_ROWS
from games.catalogue.importing.previews import Preview


def _file_field(label: str, megabytes: int, help_text: str) -> forms.FileField:
    """Return a field for any kind of file, since the site explains a wrong one best."""
    return forms.FileField(
        label=label,
        help_text=help_text,
        widget=forms.FileInput({"data-max-megabytes": megabytes}),
        error_messages={"required": "Choose a file.", "empty": "This file is empty."},
    )


class ReadingForm(forms.Form):
    """How to read a list: the equals of the command's `--encoding` and `--ignore`."""

    encoding = forms.CharField(
        max_length=40,
        required=False,
        help_text="Such as cp1251 or mac-roman. UTF-8, UTF-16 and Windows-1252 are detected.",
    )
    ignored = forms.CharField(
        label="Columns to ignore",
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One heading to a line, or the letter of a column that has none.",
    )

    def clean_encoding(self) -> str:
        name: str = self.cleaned_data["encoding"]
        try:
            " ".encode(name or "utf-8")
        except (LookupError, UnicodeError):
            raise ValidationError("There is no encoding of that name.") from None
        return name

    def clean_ignored(self) -> list[str]:
        """Return each line, and its parts too in case it is several headings with commas."""
        lines = self.cleaned_data["ignored"].splitlines()
        typed = (each for line in lines for each in (line, *re.split("[,;]", line)))
        return list(dict.fromkeys(filter(None, (each.strip().strip("'\"") for each in typed))))


class ButtonsForm(ReadingForm):
    file = _file_field(
        "Spreadsheet or list",
        MAX_FILE_MB,
        f"An .xlsx, CSV or JSON file of up to {MAX_FILE_MB} MB and {MAX_ROWS:,} rows.",
    )


class ArtForm(forms.Form):
    file = _file_field("Zip", MAX_ZIP_MB, f"Up to {MAX_ZIP_MB} MB.")
    has_right = forms.BooleanField(
        label="I have the right to publish these pictures and texts on this site.",
        error_messages={"required": "Only what you have the right to publish can be uploaded."},
    )


class ConfirmButtonsForm(forms.Form):
    sets = forms.TypedMultipleChoiceField(
        coerce=int, error_messages={"required": "Choose at least one set."}
    )
    leave_out_bad = forms.BooleanField(
        error_messages={"required": "Tick this to go on without them, or upload a corrected file."}
    )

    def __init__(self, preview: Preview, data: Any = None) -> None:
        super().__init__(data)
        sets: Any = self.fields["sets"]
        sets.choices = [(number, each.name) for number, each in enumerate(preview.sets)]
        if bad := preview.counts["bad"]:
            rows = "bad row" if bad == 1 else f"{bad:,} bad rows"
            self.fields["leave_out_bad"].label = f"Leave out the {rows}"
        else:
            del self.fields["leave_out_bad"]
