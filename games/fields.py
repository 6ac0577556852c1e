"""Form controls shared by the pages on which a game is set up."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django import forms
from django.forms.models import ModelChoiceIterator

from games.models import Button


class Keys(forms.RadioSelect):
    """A few short choices, as a row of keys."""

    template_name = "games/widgets/keys.html"


class _BySet(ModelChoiceIterator):  # type: ignore[type-arg]  # generic only in the stubs
    def __iter__(self) -> Iterator[Any]:
        yield ("", self.field.empty_label)
        for name, buttons in groupby(self.queryset, key=lambda button: button.set.name):
            yield name, [self.choice(button) for button in buttons]


class ButtonField(forms.ModelChoiceField):  # type: ignore[type-arg]  # generic only in the stubs
    iterator = _BySet
    default_error_messages = {
        "required": "Choose a button.",
        "invalid_choice": "There is no such button. Choose one from the list.",
    }

    def __init__(self, empty_label: str = "Choose a button", **kwargs: Any) -> None:
        buttons = Button.objects.select_related("set").order_by("set__name", "name")
        super().__init__(buttons, empty_label=empty_label, **kwargs)

    def label_from_instance(self, obj: Button) -> str:
        return f"{obj.name} · {obj.recipe}"


class SeatForm(forms.Form):
    """For a player whose button the host left open."""

    button = ButtonField(label="Your button")
