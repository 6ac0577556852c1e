import pytest

from buttonmen import Answer, Button, Choose, Phase, RecipeError, Reserve, Surrender
from buttonmen.phases.asking import open_question
from buttonmen.recipes import parse_recipe, write_recipe
from tests.support.notation import ANN, BOB, CY, new_game, seated, started


def swap(*picks):
    return Answer("Sideboard", picks)


def lost_a_round(recipe="(4) (8) S(12)", rolls=(1, 2, 5)):
    return new_game(recipe, "(6)", rolls).play(Surrender())


def labels(game, seat=ANN):
    return [option.label for option in open_question(game.position, seat).options]


def test_it_starts_out_of_play():
    assert new_game("(4) S(12)", "(6)", [1, 5]).rows == ("(4):1", "(6):5")


def test_the_loser_may_swap_it_for_one_die():
    game = lost_a_round()
    assert game.waiting == (Phase.QUESTION, ANN)
    assert game.moves() == [swap(), swap(0), swap(1)]
    assert game.refusal(swap(0, 1)) == "Pick 0 or 1, not 2."
    game.play(swap(0), rolls=[2, 11, 5])
    assert game.rows[ANN] == "(8):2 (12):11"
    assert game.log[0] == "Ann swapped out (4) for (12): Sideboard."


def test_the_swap_is_optional():
    game = lost_a_round().play(swap(), rolls=[1, 2, 5])
    assert (game.rows[ANN], game.log[0]) == ("(4):1 (8):2", "Ann swapped no die: Sideboard.")


def test_the_die_taken_out_can_come_back_after_a_later_loss():
    game = lost_a_round("p(4) (8) S(12)").play(swap(0), rolls=[2, 11, 5]).play(Surrender())
    assert "your Sideboard p(4)" in open_question(game.position, ANN).prompt
    assert game.play(swap(1), rolls=[1, 2, 5]).rows[ANN] == "p(4):1 (8):2"


def test_neither_a_win_nor_a_draw_allows_a_swap():
    won = new_game("(4) S(12)", "(6)", [4, 1]).play(Surrender(), rolls=[1, 5])
    drawn = new_game("(4) S(12)", "(6)", [2, 2, 1, 5])
    assert won.waiting == drawn.waiting == (Phase.ATTACK, ANN)
    assert won.position.round == drawn.position.round == 2


def test_the_swap_comes_after_reserve_and_before_sizes():
    game = lost_a_round("(4) r(8) r(10) S(X)", rolls=[1, 5]).play(Reserve(1))
    assert labels(game) == ["(4)", "(8)"]  # not the die that is still in Reserve
    game.play(swap(1)).play(Choose({"X": 7}), rolls=[1, 6, 5])
    assert game.rows[ANN] == "(4):1 (X=7):6"


def test_a_sideboard_die_that_is_in_reserve_cannot_come_in():
    game = lost_a_round("(4) rS(8)", rolls=[1, 5]).play(Reserve(None), rolls=[1, 5])
    assert game.waiting == (Phase.ATTACK, ANN)


def test_with_several_sideboard_dice_one_pair_is_picked():
    game = lost_a_round("(4) (8) S(12) S(20)")
    assert labels(game) == ["(4) for (12)", "(4) for (20)", "(8) for (12)", "(8) for (20)"]
    game.play(swap(3), rolls=[1, 2, 5])
    assert write_recipe(game.position.seats[ANN].recipe) == "(4) S(8) S(12) (20)"


def test_each_of_a_losing_team_is_asked():
    game = seated("tag-team", "(4):1 S(6):1", "(4):2", "(8):1 S(20):1", "(6):6").play(Surrender())
    assert game.waiting == (Phase.QUESTION, ANN, CY)
    assert game.play(swap(0), seat=CY).waiting == (Phase.QUESTION, ANN)


def test_formats_in_which_no_button_outlives_a_loss_leave_it_out():
    chaos = started("chaos", "(4) S(6)", "(4)", "(4)", rolls=[1, 2, 3])
    bench = [Button("One", "(4) S(6)"), Button("Two", "(8)")]
    royale = started("royale", bench, bench)
    royale.play(royale.moves(ANN)[0], seat=ANN).play(royale.moves(BOB)[0], rolls=[1, 2])
    assert {write_recipe(game.position.seats[ANN].recipe) for game in (chaos, royale)} == {"(4)"}


def test_it_cannot_be_a_plasma_choice():
    with pytest.raises(RecipeError, match="Sideboard goes outside the braces"):
        parse_recipe("(4) {S,p}(6)")
