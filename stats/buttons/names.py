"""From a name to its button."""

from typing import Any

from django import forms
from django.db.models import Q

from buttonmen.catalogue import fold
from games.models import Button
from games.models.buttons import LONGEST_NAME, ButtonQuerySet


def catalogue() -> ButtonQuerySet:
    """A set that is switched off keeps its past, and a workshop has none."""
    return Button.objects.filter(set__isnull=False)


class ButtonName(forms.CharField):
    """Cleans to a button, or to None if it is left empty."""

    def __init__(self, label: str) -> None:
        widget = forms.TextInput({"list": "button-names", "autocomplete": "off"})
        super().__init__(label=label, max_length=2 * LONGEST_NAME, required=False, widget=widget)

    def clean(self, value: Any) -> Button | None:
        if not (name := " ".join(super().clean(value).split())):
            return None
        found = catalogue().filter(Q(folded_name=fold(name)) | Q(slug=name)).select_related("set")
        if not found:
            raise forms.ValidationError(f"There is no button called “{name}”.")
        return min(found, key=lambda button: button.folded_name != fold(name))
