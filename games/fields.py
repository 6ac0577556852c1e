"""Form controls shared by the pages on which a game is set up."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django import forms
from django.db.models.functions import Lower
from django.forms.models import ModelChoiceIterator

from accounts.models import Player
from games.models import Button
from games.models.limits import RANDOM, Limits, Pick


class Keys(forms.RadioSelect):
    """A few short choices, as a row of keys."""

    template_name = "games/widgets/keys.html"


class _BySet(ModelChoiceIterator):  # type: ignore[type-arg]  # generic only in the stubs
    def __iter__(self) -> Iterator[Any]:
        yield ("", self.field.empty_label)
        yield (RANDOM, "A random button")
        for button_set, buttons in groupby(self.queryset, key=lambda button: button.set):
            yield str(button_set or "Your workshop"), [self.choice(button) for button in buttons]


class ButtonField(forms.ModelChoiceField):  # type: ignore[type-arg]  # generic only in the stubs
    """Cleans to a `Pick`. It offers no button until `offer` is called."""

    iterator = _BySet
    default_error_messages = {
        "required": "Choose a button.",
        "invalid_choice": "There is no such button. Choose one from the list.",
    }

    def __init__(self, empty_label: str = "Choose a button", **kwargs: Any) -> None:
        super().__init__(Button.objects.none(), empty_label=empty_label, **kwargs)

    def offer(self, player: Player, limits: Limits = Limits()) -> None:
        buttons = limits.narrow(Button.objects.usable_by(player)).select_related("set")
        self.queryset = buttons.order_by(Lower("set__name").asc(nulls_first=True), Lower("name"))

    def to_python(self, value: Any) -> Pick | None:
        return RANDOM if value == RANDOM else super().to_python(value)

    def label_from_instance(self, obj: Button) -> str:
        return f"{obj.name} · {obj.recipe or 'recipe made at the start'}"


def offer_buttons(form: forms.Form, player: Player, limits: Limits = Limits()) -> None:
    for field in form.fields.values():
        if isinstance(field, ButtonField):
            field.offer(player, limits)


class SeatForm(forms.Form):
    """For a player whose button the host left open."""

    button = ButtonField(label="Your button")

    def __init__(self, player: Player, limits: Limits, *args: Any) -> None:
        super().__init__(*args)
        offer_buttons(self, player, limits)
