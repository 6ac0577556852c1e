import pytest

from buttonmen import Choose, Pass, Phase, Rules, Surrender
from tests.support.notation import ANN, BOB, new_game, show, table


def test_nobody_is_asked_who_has_nothing_to_choose():
    assert new_game("(6)", "(X)").waiting == (Phase.CHOOSE, BOB)
    assert new_game("(6)", "(8)", rolls=[1, 2]).waiting == (Phase.ATTACK, ANN)


@pytest.mark.parametrize(("first", "second"), [(ANN, BOB), (BOB, ANN)])
def test_both_choose_in_either_order_and_only_then_are_dice_rolled(first, second):
    choices = {ANN: Choose({"X": 7}), BOB: Choose(options=(20,))}
    game = new_game("(X)", "(4/20)")
    assert game.waiting == (Phase.CHOOSE, ANN, BOB)

    game.play(choices[first], seat=first)
    assert game.waiting == (Phase.CHOOSE, second)
    assert game.rows == ("", "")

    game.play(choices[second], rolls=[7, 15])
    assert game.rows == ("(X=7):7", "(4/20=20):15")


def test_a_choice_cannot_be_taken_back():
    game = new_game("(X)", "(X)").play(Choose({"X": 7}), seat=ANN)
    assert game.refusal(Choose({"X": 8}), ANN) == "It is not your turn."


@pytest.mark.parametrize("viewer", [[BOB], []], ids=["opponent", "spectator"])
def test_others_see_the_same_whatever_was_chosen(viewer):
    small = new_game("(X) (4/20)", "(X)").play(Choose({"X": 4}, (4,)), seat=ANN)
    large = new_game("(X) (4/20)", "(X)").play(Choose({"X": 20}, (20,)), seat=ANN)
    assert small.position.view_for(viewer) == large.position.view_for(viewer)
    assert small.events == large.events


def test_a_player_sees_their_own_secret_choice():
    game = new_game("(X)", "(X)").play(Choose({"X": 7}), seat=ANN)
    assert show(game.position.view_for([ANN]).seats[ANN].secret) == "(X=7):0"


def test_nothing_is_hidden_once_the_dice_are_rolled():
    game = new_game("(X)", "(6)").play(Choose({"X": 7}), rolls=[1, 2])
    assert game.position.view_for([]) == game.position


def test_one_size_serves_every_die_and_half_of_a_letter():
    game = new_game("(X) (X,X) (1,X) (V)", "(6)")
    game.play(Choose({"X": 5, "V": 6}), rolls=[1, 2, 3, 1, 5, 6, 4])
    assert game.rows[ANN] == "(X=5):1 (X=5,X=5):5 (1,X=5):6 (V=6):6"


def test_each_option_die_is_chosen_separately():
    game = new_game("(4/20) (6) (4/20)", "(6)").play(Choose(options=(20, 4)), rolls=[1, 2, 3, 4])
    assert game.rows[ANN] == "(4/20=20):1 (6):2 (4/20=4):3"


@pytest.mark.parametrize(
    ("letter", "low", "high"),
    [
        *[("P", 1, 30), ("R", 2, 16), ("S", 6, 20), ("T", 2, 12), ("U", 8, 30)],
        *[("V", 6, 12), ("W", 4, 12), ("X", 4, 20), ("Y", 1, 20), ("Z", 4, 30)],
    ],
)
def test_a_swing_die_takes_any_size_in_its_range_and_no_other(letter, low, high):
    game = new_game(f"({letter})", "(6)")
    assert game.moves() == [Choose({letter: size}) for size in range(low, high + 1)]
    for size in (low - 1, high + 1):
        refusal = game.refusal(Choose({letter: size}))
        assert refusal == f"Choose a size from {low} to {high} for {letter}."


def test_an_option_die_with_equal_sizes_offers_one_choice():
    assert new_game("(6/6)", "(6)").moves() == [Choose(options=(6,))]


@pytest.mark.parametrize(
    ("choice", "refusal"),
    [
        (Choose({}, (4,)), "Choose a size from 4 to 20 for X."),
        (Choose({"X": 4, "V": 6}, (4,)), "You have no swing die of that letter."),
        (Choose({"X": 4}), "Choose one size for each option die: you have 1."),
        (Choose({"X": 4}, (4, 4)), "Choose one size for each option die: you have 1."),
        (Choose({"X": 4}, (12,)), "p(4/20) can have 4 or 20 sides, not 12."),
    ],
)
def test_a_choice_must_fit_the_recipe(choice, refusal):
    assert new_game("(X) p(4/20)", "(6)").refusal(choice) == refusal


@pytest.mark.parametrize("size", [7, 12], ids=["the same size", "another size"])
def test_after_a_win_the_loser_chooses_afresh_and_the_winner_keeps_their_sizes(size):
    game = table("(X=7):3", "(X=9):4 (4/20=20):5").play(Surrender())
    assert game.waiting == (Phase.CHOOSE, ANN)
    game.play(Choose({"X": size}), rolls=[1, 2, 3])
    assert game.rows == (f"(X={size}):1", "(X=9):2 (4/20=20):3")


def test_the_loser_chooses_knowing_the_winners_sizes():
    game = table("(X=7):3", "(X=9):4").play(Surrender())
    assert show(game.position.view_for([ANN]).seats[BOB].lineup) == "(X=9):0"


def test_after_a_draw_nobody_chooses():
    game = table("(X=8):1", "s(4/8=8):5").play(Pass()).play(Pass(), rolls=[2, 3])
    assert game.rows == ("(X=8):2", "s(4/8=8):3")
    assert game.waiting == (Phase.ATTACK, ANN)


CASUAL = Rules(casual=True)


def test_in_casual_play_both_choose_again_in_secret_after_a_won_round():
    game = table("(X=7):3", "(X=9):4", rules=CASUAL).play(Surrender())
    game.play(Choose({"X": 20}), seat=BOB)
    seen = game.position.view_for([ANN]).seats[BOB]
    assert (show(seen.lineup), seen.secret) == ("(X=9):0", ())
    assert game.play(Choose({"X": 4}), rolls=[1, 2]).rows == ("(X=4):1", "(X=20):2")


def test_in_casual_play_both_choose_again_after_a_drawn_round():
    game = table("(X=8):1", "s(4/8=8):5", rules=CASUAL).play(Pass()).play(Pass())
    assert game.waiting == (Phase.CHOOSE, ANN, BOB)


def test_in_casual_play_a_full_tie_is_still_rolled_again_at_once():
    game = new_game("(X)", "(8)", casual=True).play(Choose({"X": 11}), rolls=[3, 3, 11, 2])
    assert game.rows == ("(X=11):11", "(8):2")


def test_in_casual_play_reserve_is_still_for_the_loser_alone():
    game = new_game("(6) r(4)", "(8) r(4)", rolls=[1, 2], casual=True).play(Surrender())
    assert game.waiting == (Phase.RESERVE, ANN)
