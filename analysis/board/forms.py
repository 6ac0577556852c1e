"""The form in which a position is typed into the analysis board."""

from collections.abc import Callable
from typing import Any

from django import forms

from analysis.board import dice_parser
from analysis.board.position import (
    SIDE_NAMES,
    SPECIALS_IN_PLAY,
    BoardPosition,
    BoardSide,
    Situation,
)
from buttonmen import RecipeError
from games.web.game_setup_fields import RadioRowSelect


class DiceTextField(forms.CharField):
    """A text field for dice, which cleans to the result of `parse`."""

    def __init__(self, label: str, parse: Callable[[str], object], **kwargs: Any) -> None:
        plain = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
        errors = {
            "required": "Type at least one die, like d20:5.",
            "max_length": f"This can be at most {dice_parser.MAX_TEXT_LENGTH} characters long.",
        }
        super().__init__(
            label=label,
            max_length=dice_parser.MAX_TEXT_LENGTH,
            widget=forms.TextInput(plain),
            error_messages=errors,
            **kwargs,
        )
        self.parse = parse

    def clean(self, value: Any) -> object:
        try:
            return self.parse(super().clean(value))
        except RecipeError as error:
            raise forms.ValidationError(str(error)) from None


def _captures_field(label: str) -> DiceTextField:
    return DiceTextField(label, dice_parser.parse_captures, required=False)


def _special_field(label: str) -> forms.ChoiceField:
    """Return a field for choosing a button special."""
    choices = [("", "None"), *((key, each.help) for key, each in SPECIALS_IN_PLAY.items())]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class BoardForm(forms.Form):
    white = DiceTextField("White's dice", dice_parser.parse_dice)
    white_captured = _captures_field("White's captures")
    white_special = _special_field("White's special")
    red = DiceTextField("Red's dice", dice_parser.parse_dice)
    red_captured = _captures_field("Red's captures")
    red_special = _special_field("Red's special")
    turn = forms.ChoiceField(
        label="To move",
        choices=[(side, side.title()) for side in SIDE_NAMES],
        widget=RadioRowSelect,
        initial=SIDE_NAMES[0],
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose Red or White."),
    )
    moment = forms.ChoiceField(label="The moment", choices=Situation.choices, required=False)

    @property
    def board_position(self) -> BoardPosition:
        data = self.cleaned_data
        sides = (
            BoardSide(data[s], data[f"{s}_captured"], data[f"{s}_special"]) for s in SIDE_NAMES
        )
        return BoardPosition(tuple(sides), SIDE_NAMES.index(data["turn"]), data["moment"])
