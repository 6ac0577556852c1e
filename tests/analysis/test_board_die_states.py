"""The board's notation keeps what decides how a die rolls."""

import pytest

from analysis.board.dice_parser import format_dice, parse_dice
from buttonmen import RecipeError


def test_a_drawn_skill_a_special_and_a_long_twin_are_read_and_written():
    text = "@p(8):1/@p (13):5/dizzy/shamrock (2,3,4):5/craps"
    chaotic, shamrock, twin = parse_dice(text)
    assert (chaotic.drawn_skill, shamrock.is_shamrock, twin.sides) == ("p", True, (2, 3, 4))
    assert format_dice((chaotic, shamrock, twin)) == text


@pytest.mark.parametrize(
    ("text", "cause"), [("@(8):1/@p", "must name one of its skills"), ("d6-3", "like d20:5")]
)
def test_a_slip_is_refused(text, cause):
    with pytest.raises(RecipeError, match=cause):
        parse_dice(text)
