"""TM's extra turn."""

from buttonmen import Answer, Pass, Phase
from tests.support.icons import uses_left, with_icons
from tests.support.notation import ANN, BOB, attack, seated, table

ROWS = ("(10):9", "(4):1 (4):2 (20):20")
TAKE, KEEP = Answer("TM", (0,)), Answer("TM")


def test_after_seeing_the_reroll_she_may_move_again_once_a_game():
    game = with_icons(table(*ROWS), "tm").play(attack(0, on=0), rolls=[5])
    assert game.moves() == [KEEP, TAKE]
    assert game.play(TAKE).again
    assert (game.log, uses_left(game)) == (["Ann earned an extra turn: TM."], 0)
    assert game.play(attack(0, on=0), rolls=[5]).waiting == (Phase.ATTACK, BOB)


def test_declining_keeps_the_use():
    game = with_icons(table(*ROWS), "tm").play(attack(0, on=0), rolls=[5]).play(KEEP)
    assert (game.waiting, uses_left(game)) == ((Phase.ATTACK, BOB), 1)


def test_she_is_not_asked_after_a_pass_or_with_an_extra_turn_in_hand():
    assert with_icons(table("(4):1", "(6):5"), "tm").play(Pass()).waiting == (Phase.ATTACK, BOB)
    assert with_icons(table("^(10):9", ROWS[1]), "tm").play(attack(0, on=0), rolls=[5]).again


def test_in_a_tag_team_the_turn_comes_back_to_her():
    game = with_icons(seated("tag-team", *ROWS, "(6):1", "(6):1"), "tm")
    assert game.play(attack(0, on=0), rolls=[5]).play(TAKE).waiting == (Phase.ATTACK, ANN)
