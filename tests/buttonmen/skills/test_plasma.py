import pytest

from buttonmen import Choose, Reserve, Surrender
from tests.support.notation import ANN, BOB, new_game


def test_its_owner_picks_one_set_and_skills_outside_the_braces_always_apply():
    game = new_game("p{hs,H}(12)", "(6)")
    assert game.moves() == [Choose(plasma=("hs",)), Choose(plasma=("H",))]
    assert game.play(Choose(plasma=("hs",)), rolls=[1, 2]).rows[ANN] == "phs(12):1"


def test_each_die_is_picked_for_separately_along_with_the_sizes():
    game = new_game("{p,s}(X) (4/8){p,s}", "(6)")
    game.play(Choose({"X": 5}, (8,), ("s", "p")), rolls=[1, 2, 3])
    assert game.rows[ANN] == "s(X=5):1 p(4/8=8):2"


def test_the_pick_acts_on_the_opening_roll():
    assert (
        new_game("{M,s}(10)", "(6)").play(Choose(plasma=("M",)), rolls=[2]).rows[ANN] == "M(10):10"
    )


@pytest.mark.parametrize("viewer", [[BOB], []], ids=["opponent", "spectator"])
def test_others_see_the_same_whatever_was_picked(viewer):
    one, other = (
        new_game("{p,s}(10)", "(X)").play(Choose(plasma=(code,)), seat=ANN) for code in "ps"
    )
    assert one.position.view_for(viewer) == other.position.view_for(viewer)
    assert one.events == other.events


def test_the_loser_picks_again_and_the_winner_keeps_their_pick():
    game = new_game("{p,s}(10)", "{z,n}(10)").play(Choose(plasma=("p",)), seat=ANN)
    game.play(Choose(plasma=("n",)), rolls=[1, 2]).play(Surrender())
    assert game.play(Choose(plasma=("s",)), rolls=[1, 2]).rows == ("s(10):1", "n(10):2")


def test_a_reserve_die_is_picked_for_once_it_is_brought_in():
    game = new_game("(6) gr(Y){p,h,o,n}", "(6)", rolls=[1, 2]).play(Surrender()).play(Reserve(1))
    assert (
        game.play(Choose({"Y": 3}, plasma=("o",)), rolls=[1, 2, 3]).rows[ANN] == "(6):1 go(Y=3):2"
    )


@pytest.mark.parametrize(
    ("picks", "refusal"),
    [
        ((), "Choose one set of skills for each Plasma die: you have 1."),
        (("p", "s"), "Choose one set of skills for each Plasma die: you have 1."),
        (("ps",), "{p,s}(10) must take one of the sets in its braces."),
    ],
)
def test_a_pick_must_fit_the_recipe(picks, refusal):
    assert new_game("{p,s}(10)", "(6)").refusal(Choose(plasma=picks)) == refusal
