from collections.abc import Callable
from typing import Any

from django import forms

from analysis.board import typed_dice
from analysis.board.setup import SIDES, SPECIALS_IN_PLAY, Corner, Moment, Setup
from buttonmen import RecipeError
from games.fields import Keys


class TypedField(forms.CharField):
    """Cleans to whatever `read` makes of the text."""

    def __init__(self, label: str, read: Callable[[str], object], **kwargs: Any) -> None:
        plain = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
        errors = {
            "required": "Type at least one die, like d20:5.",
            "max_length": f"This can be at most {typed_dice.LONGEST} characters long.",
        }
        super().__init__(
            label=label,
            max_length=typed_dice.LONGEST,
            widget=forms.TextInput(plain),
            error_messages=errors,
            **kwargs,
        )
        self.read = read

    def clean(self, value: Any) -> object:
        try:
            return self.read(super().clean(value))
        except RecipeError as error:
            raise forms.ValidationError(str(error)) from None


def _captures(label: str) -> TypedField:
    return TypedField(label, typed_dice.read_captures, required=False)


def _special(label: str) -> forms.ChoiceField:
    choices = [("", "None"), *((key, each.help) for key, each in SPECIALS_IN_PLAY.items())]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class BoardForm(forms.Form):
    white = TypedField("White's dice", typed_dice.read_row)
    white_captured = _captures("White's captures")
    white_special = _special("White's special")
    red = TypedField("Red's dice", typed_dice.read_row)
    red_captured = _captures("Red's captures")
    red_special = _special("Red's special")
    turn = forms.ChoiceField(
        label="To move",
        choices=[(side, side.title()) for side in SIDES],
        widget=Keys,
        initial=SIDES[0],
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose Red or White."),
    )
    moment = forms.ChoiceField(label="The moment", choices=Moment.choices, required=False)

    @property
    def setup(self) -> Setup:
        data = self.cleaned_data
        corners = (Corner(data[s], data[f"{s}_captured"], data[f"{s}_special"]) for s in SIDES)
        return Setup(tuple(corners), SIDES.index(data["turn"]), data["moment"])
