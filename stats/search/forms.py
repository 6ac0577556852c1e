from datetime import date

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from buttonmen.formats import FORMATS
from games.models import Seat
from stats.buttons.names import ButtonName
from stats.models import Summary
from stats.players.names import NameField

_NO_SUCH_PAGE = "That page of results does not exist. Search again."


def _day(label: str) -> forms.DateField:
    message = "Give a date from 1999 to 2999, like 2026-03-31."
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1999, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], message),
    )


class SearchForm(forms.Form):
    """Cleans to the fields of a `Search`."""

    player = NameField("Player")
    opponent = NameField("Their opponent")
    button = ButtonName("Button")
    format = forms.ChoiceField(
        choices=[("", "Any"), *((name, each.title) for name, each in FORMATS.items())],
        required=False,
        error_messages={"invalid_choice": "Choose one of the formats listed."},
    )
    result = forms.ChoiceField(
        choices=[("", "Any"), *Seat.Result.choices],
        required=False,
        error_messages={"invalid_choice": "Choose won, lost or drawn."},
    )
    since = _day("From")
    until = _day("To")
    before = forms.ModelChoiceField(
        Summary.objects.all(),
        to_field_name="game__id",
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": _NO_SUCH_PAGE},
    )

    def clean(self) -> None:
        if "before" in self.errors:
            self.add_error(None, _NO_SUCH_PAGE)  # a hidden field has nowhere to show it
        if self.errors:
            return
        data = self.cleaned_data
        if data["opponent"] and not data["player"]:
            self.add_error("opponent", "Name the player too.")
        if data["result"] and not (data["player"] or data["button"]):
            self.add_error("result", "Name the player or the button that had this result.")
        if data["since"] and data["until"] and data["since"] > data["until"]:
            self.add_error("until", "This is before the first date.")
