"""The board's notation keeps what decides how a die rolls."""

import pytest

from analysis.board.dice_parser import format_dice, parse_dice
from analysis.board.position import BoardPosition
from buttonmen import Pass, RecipeError
from tests.support.notation import Game, attack, row, table


def test_a_drawn_skill_a_special_and_a_long_twin_are_read_and_written():
    text = "@p(8):1/@p (13):5/dizzy/shamrock (2,3,4):5/craps"
    chaotic, shamrock, twin = parse_dice(text)
    assert (chaotic.drawn_skill, shamrock.is_shamrock, twin.sides) == ("p", True, (2, 3, 4))
    assert format_dice((chaotic, shamrock, twin)) == text


def test_a_die_that_giant_sized_raised_past_its_size_is_read_and_written():
    assert format_dice(row("(6):9 (6):6")) == "(6):9/raised (6):6"
    assert parse_dice("(6):9/raised (6):6") == row("(6):9 (6):6")


def test_the_board_remembers_that_a_sleep_attack_cannot_be_returned():
    game = table("Z(6):1 (20):9", "(20):15 Z(4):1").play(attack(0, on=0, kind="Sleep"), [2, 9])
    board = BoardPosition.of(game.position, red=0)
    assert "moment=slept" in board.url
    assert Game(board.position).moves() == game.moves() == [Pass()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@(8):1/@p", "must name one of its skills"),
        ("d6-3", "like d20:5"),
        ("d6:7", "1 to 6, not 7"),
        ("d6:10/raised", "1 to 9, not 10"),
    ],
)
def test_a_slip_is_refused(text, cause):
    with pytest.raises(RecipeError, match=cause):
        parse_dice(text)
