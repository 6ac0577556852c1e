"""Form fields for setting up a game: counts, players, buttons and collections."""

from collections.abc import Sequence
from typing import Any

from django import forms

from accounts.models import COMPUTER_NAMES, Player
from games.models import Button
from games.models.button_limits import RANDOM, ButtonChoice, ButtonLimits
from games.web.picker.button_menu import ButtonMenu
from games.web.picker.widgets import ButtonCheckboxes, ButtonSelect, TypedSearch


class RadioRowSelect(forms.RadioSelect):
    """A few short choices, as a row of radio buttons."""

    template_name = "games/web/widgets/radio_row.html"


def _range_error_messages(counts: Sequence[int], noun: str, *codes: str) -> dict[str, Any]:
    message = f"Choose from {counts[0]} to {counts[-1]} {noun}."
    return dict.fromkeys(["required", *codes], message)


class CountField(forms.TypedChoiceField):
    """A choice among a few numbers, as a row of radio buttons."""

    def __init__(self, label: str, counts: Sequence[int], noun: str, initial: int) -> None:
        super().__init__(
            label=label,
            choices=[(count, count) for count in counts],
            coerce=int,
            initial=initial,
            widget=RadioRowSelect,
            error_messages=_range_error_messages(counts, noun, "invalid_choice"),
        )


class NumberField(forms.IntegerField):
    """A typed number from 1 to `maximum`, for ranges too long for radio buttons."""

    def __init__(self, label: str, maximum: int, noun: str, **kwargs: Any) -> None:
        errors = _range_error_messages((1, maximum), noun, "invalid", "min_value", "max_value")
        super().__init__(
            label=label, min_value=1, max_value=maximum, error_messages=errors, **kwargs
        )


class PlayerField(forms.CharField):
    """A player's or computer's name. Cleans to a Player, or to None if left empty."""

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
    """A button picker. Cleans to a `ButtonChoice`, and lists nothing until `offer` is called."""

    widget: Any = ButtonSelect
    default_error_messages = {
        "required": "Choose a button.",
        "invalid_choice": (
            "There is no such button. It may have been deleted or withdrawn. "
            "Choose one from the list."
        ),
    }

    def __init__(self, empty_label: str = "Choose a button", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.widget.empty_label = empty_label
        self.usable = Button.objects.none()

    def offer(self, player: Player, limits: ButtonLimits = ButtonLimits()) -> None:
        """List the player's usable buttons within `limits`. The game, not this, enforces limits."""
        self.offer_menu(ButtonMenu.within(player, limits))

    def offer_menu(self, menu: ButtonMenu) -> None:
        """List the buttons of this menu, which several fields may share."""
        self.usable = Button.objects.usable_by(menu.player).select_related("set")
        self.widget.menu = menu

    def clean(self, value: Any) -> ButtonChoice | None:
        self._refuse_search(value)
        if not value and self.required:
            raise forms.ValidationError(self.error_messages["required"])
        if value == RANDOM:
            return RANDOM
        return self._usable_button(value) if value else None

    def _refuse_search(self, value: Any) -> None:
        """Raise ValidationError if text was typed that names no one button, so the form returns."""
        if not isinstance(value, TypedSearch):
            return
        if not value.matches:
            raise forms.ValidationError(f"No button on offer matches “{value.text}”.")
        raise forms.ValidationError(f"Choose from the matches for “{value.text}” in the list.")

    def _usable_button(self, value: str) -> Button:
        """Return the usable button with this ID, or raise ValidationError."""
        try:
            return self.usable.get(pk=value)
        except (ValueError, Button.DoesNotExist):
            raise forms.ValidationError(self.error_messages["invalid_choice"]) from None


class CollectionField(ButtonField):
    """A Battle Royale collection: exactly `size` ticked buttons, or a random collection."""

    widget = ButtonCheckboxes

    def __init__(self, size: int) -> None:
        super().__init__(label=f"Your {size} buttons")
        self.size = size

    def clean(self, value: Any) -> ButtonChoice:
        self._refuse_search(value)
        if value == [RANDOM]:
            return RANDOM
        if RANDOM in value:
            raise forms.ValidationError("Tick either a random collection or buttons, not both.")
        if len(value) != self.size:
            raise forms.ValidationError(f"Choose {self.size} buttons, not {len(value)}.")
        return [self._usable_button(each) for each in value]
