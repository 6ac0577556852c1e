"""Find a button by its typed name, and the form fields that do so."""

from typing import Any

from django import forms
from django.db.models import Q
from django.urls import reverse_lazy

from buttonmen.catalogue import fold
from games.models import Button
from games.models.buttons import MAX_NAME_LENGTH, ButtonQuerySet
from games.web.picker.set_field import SuggestingInput


def catalogue_buttons() -> ButtonQuerySet:
    """Return the buttons that have statistics: those of any set, even a disabled one.

    Workshop buttons have none.
    """
    return Button.objects.filter(set__isnull=False)


def find_catalogue_button(name: str) -> Button | None:
    """Return the catalogue's button with this name, or else with this slug."""
    found = (
        catalogue_buttons().filter(Q(folded_name=fold(name)) | Q(slug=name)).select_related("set")
    )
    return min(found, key=lambda button: button.folded_name != fold(name), default=None)


class ButtonNameField(forms.CharField):
    """A button's name, which cleans to the typed text with its spacing tidied."""

    def __init__(self, label: str) -> None:
        widget = SuggestingInput(reverse_lazy("button_names"))
        super().__init__(label=label, max_length=2 * MAX_NAME_LENGTH, required=False, widget=widget)

    def clean(self, value: Any) -> Any:
        return " ".join(super().clean(value).split())


class CatalogueButtonField(ButtonNameField):
    """A button's name, which cleans to that catalogue button, or to None if empty."""

    def clean(self, value: Any) -> Button | None:
        if not (name := super().clean(value)):
            return None
        if button := find_catalogue_button(name):
            return button
        raise no_such_button(name)


def no_such_button(name: str) -> forms.ValidationError:
    return forms.ValidationError(f"There is no button called “{name}”.")
