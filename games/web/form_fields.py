"""Form controls shared by the pages on which a game is set up."""

from collections.abc import Sequence
from typing import Any

from django import forms

from accounts.models import COMPUTER_NAMES, Player
from games.models import Button
from games.models.button_limits import RANDOM, ButtonChoice, ButtonLimits
from games.web.picker.button_menu import ButtonMenu
from games.web.picker.widgets import ButtonCheckboxes, ButtonSelect


class RadioRowSelect(forms.RadioSelect):
    """A few short choices, as a row of keys."""

    template_name = "games/web/widgets/radio_row.html"


def _range_error_messages(counts: Sequence[int], things: str, *codes: str) -> dict[str, Any]:
    message = f"Choose from {counts[0]} to {counts[-1]} {things}."
    return dict.fromkeys(["required", *codes], message)


class CountField(forms.TypedChoiceField):
    """One of a few numbers."""

    def __init__(self, label: str, counts: Sequence[int], things: str, initial: int) -> None:
        super().__init__(
            label=label,
            choices=[(count, count) for count in counts],
            coerce=int,
            initial=initial,
            widget=RadioRowSelect,
            error_messages=_range_error_messages(counts, things, "invalid_choice"),
        )


class NumberField(forms.IntegerField):
    """From 1 to `most`, where that is too many for keys."""

    def __init__(self, label: str, most: int, things: str, **kwargs: Any) -> None:
        errors = _range_error_messages((1, most), things, "invalid", "min_value", "max_value")
        super().__init__(label=label, min_value=1, max_value=most, error_messages=errors, **kwargs)


class PlayerField(forms.CharField):
    """Cleans to a player, or to None if it is left empty."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocapitalize": "none", "list": "rivals"})
        super().__init__(required=False, max_length=100, widget=widget, **kwargs)

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value).removeprefix("@")
        for level, computer in COMPUTER_NAMES.items():
            if name.lower() == computer.lower():
                return Player.objects.computer(level)
        player = Player.objects.named(name) if name else None
        if name and player is None:
            raise forms.ValidationError(f"Nobody here is called {name}. Check the spelling.")
        return player


class ButtonField(forms.ChoiceField):
    """Cleans to a `ButtonChoice`. It offers no button until `offer` is called."""

    widget: Any = ButtonSelect
    default_error_messages = {
        "required": "Choose a button.",
        "invalid_choice": "There is no such button. Choose one from the list.",
    }

    def __init__(self, empty_label: str = "Choose a button", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.widget.empty_label = empty_label
        self.usable = Button.objects.none()

    def offer(self, player: Player, limits: ButtonLimits = ButtonLimits()) -> None:
        """Limits shorten the list. A button outside them is left for the game to refuse."""
        self.usable = Button.objects.usable_by(player).select_related("set")
        self.widget.menu = ButtonMenu(player, limits.narrow(self.usable))

    def clean(self, value: Any) -> ButtonChoice | None:
        if not value and self.required:
            raise forms.ValidationError(self.error_messages["required"])
        if value == RANDOM:
            return RANDOM
        return self._find(value) if value else None

    def _find(self, value: str) -> Button:
        try:
            return self.usable.get(pk=value)
        except (ValueError, Button.DoesNotExist):
            raise forms.ValidationError(self.error_messages["invalid_choice"]) from None


class CollectionField(ButtonField):
    """So many buttons, ticked in one list, or else a random draw of them all."""

    widget = ButtonCheckboxes

    def __init__(self, size: int) -> None:
        super().__init__(label=f"Your {size} buttons")
        self.size = size

    def clean(self, value: Any) -> ButtonChoice:
        if value == [RANDOM]:
            return RANDOM
        if RANDOM in value:
            raise forms.ValidationError("Tick either a random collection or buttons, not both.")
        if len(value) != self.size:
            raise forms.ValidationError(f"Choose {self.size} buttons, not {len(value)}.")
        return [self._find(each) for each in value]
