import pytest

from buttonmen import Choose, Pass, Phase, Reserve, Surrender
from tests.support.notation import ANN, BOB, new_game


def after_a_loss(ann="r(4) (6) rp(X)", bob="(8) r(10)"):
    return new_game(ann, bob, rolls=[1, 2]).play(Surrender())


def test_it_takes_no_part_scores_nothing_and_needs_no_size():
    game = new_game("r(4) (6) r(X)", "(8)", rolls=[1, 2])
    assert (game.rows, game.scores) == (("(6):1", "(8):2"), (3, 4))


def test_only_the_loser_may_add_one():
    game = after_a_loss()
    assert game.waiting == (Phase.RESERVE, ANN)
    assert game.moves() == [Reserve(None), Reserve(0), Reserve(2)]


def test_it_keeps_its_place_in_the_recipe_and_stays_for_good():
    game = after_a_loss(bob="(8)").play(Reserve(0), rolls=[3, 4, 1])
    assert game.rows[ANN] == "(4):3 (6):4"
    assert game.play(Surrender(), rolls=[1, 2, 3]).rows[ANN] == "(4):1 (6):2"


def test_a_swing_die_is_sized_once_it_is_in():
    game = after_a_loss().play(Reserve(2)).play(Choose({"X": 9}), rolls=[1, 2, 3])
    assert game.rows[ANN] == "(6):1 p(X=9):2"


def test_declining_adds_nothing_and_the_next_loss_asks_again():
    game = after_a_loss().play(Reserve(None), rolls=[1, 2])
    assert game.rows[ANN] == "(6):1"
    assert game.play(Surrender()).waiting == (Phase.RESERVE, ANN)


def test_a_player_with_none_left_is_not_asked():
    game = after_a_loss("r(4) (6)").play(Reserve(0), rolls=[1, 2, 3])
    assert game.play(Surrender(), rolls=[1, 2, 3]).waiting == (Phase.ATTACK, ANN)


def test_nobody_is_asked_after_a_draw():
    game = new_game("(6) r(4)", "s(6) r(4)", rolls=[1, 5]).play(Pass())
    assert game.play(Pass(), rolls=[1, 2]).waiting == (Phase.ATTACK, ANN)


@pytest.mark.parametrize("place", [1, 3, -1])
def test_only_a_reserve_die_can_be_added(place):
    assert after_a_loss().refusal(Reserve(place)) == "That is not one of your Reserve dice."


def test_a_button_with_only_reserve_dice_loses_the_first_round_at_once():
    game = new_game("r(4)", "(8)", rolls=[2]).play(Pass(), seat=BOB)
    assert (game.position.wins, game.waiting) == ((0, 1), (Phase.RESERVE, ANN))
