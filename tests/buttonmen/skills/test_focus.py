import pytest

from buttonmen import Decline, Focus, Pass, Phase
from tests.support.notation import ANN, BOB, attack, new_game, power, skill

DIZZY = "A dizzy die cannot attack on this turn."


def test_the_second_player_is_asked_if_focus_could_win_the_initiative():
    game = new_game("f(8)", "(6)", rolls=[6, 3])
    assert game.waiting == (Phase.INITIATIVE, ANN)
    assert game.moves() == [Decline(), Focus({0: 1}), Focus({0: 2})]


def test_nobody_is_asked_if_focus_could_only_tie():
    assert new_game("f(8)", "(6)", rolls=[6, 1]).waiting == (Phase.ATTACK, BOB)


def test_the_player_who_has_the_initiative_is_not_asked():
    assert new_game("f(8)", "(6)", rolls=[2, 3]).waiting == (Phase.ATTACK, ANN)


def test_the_loser_of_a_toss_may_focus():
    assert new_game("f(8)", "(6)", rolls=[*[3, 3] * 3, BOB]).waiting == (Phase.INITIATIVE, ANN)


def test_declining_begins_play_with_the_initiative_where_it_was():
    game = new_game("f(8)", "(6)", rolls=[6, 3]).play(Decline())
    assert (game.waiting, game.rows) == ((Phase.ATTACK, BOB), ("f(8):6", "(6):3"))


@pytest.mark.parametrize("value", [2, 1], ids=["just enough", "further than needed"])
def test_turning_down_takes_the_initiative(value):
    game = new_game("f(8)", "(6)", rolls=[6, 3]).play(Focus({0: value}))
    assert (game.waiting, game.rows) == ((Phase.ATTACK, ANN), (f"f(8):{value}", "(6):3"))


@pytest.mark.parametrize("values", [{}, {0: 6}, {0: 4}, {0: 3}])
def test_turning_down_must_win_outright(values):
    assert new_game("f(8)", "(6)", rolls=[6, 3]).refusal(Focus(values)) == (
        "That is not low enough to take the initiative. "
        "Turn your Focus dice further down, or leave them as they are."
    )


@pytest.mark.parametrize(
    ("values", "refusal"),
    [
        ({0: 0}, "That Focus die can show 1 to 6, but not 0."),
        ({0: 7}, "That Focus die can show 1 to 6, but not 7."),
        ({1: 1}, "Only Focus dice can be turned down."),
        ({2: 1}, "That die is not on the table."),
        ({-2: 1}, "That die is not on the table."),
    ],
)
def test_only_a_focus_die_turns_and_only_down_to_a_face_it_has(values, refusal):
    assert new_game("f(8) (8)", "(6)", rolls=[6, 5, 3]).refusal(Focus(values)) == refusal


def test_a_die_turned_down_is_dizzy_and_cannot_attack_on_the_first_turn():
    game = new_game("f(8) (8)", "(6) (6)", rolls=[6, 4, 2, 6]).play(Focus({0: 2}))
    assert game.moves() == [power(1, on=0)]
    assert game.refusal(attack(0, on=0)) == DIZZY
    assert game.refusal(skill(0, 1, on=1)) == DIZZY


def test_a_focus_die_left_at_its_value_is_not_dizzy():
    game = new_game("f(8) f(8)", "(6)", rolls=[6, 5, 3]).play(Focus({0: 1, 1: 5}))
    assert game.moves() == [power(1, on=0)]


def test_a_dizzy_die_recovers_after_one_turn_even_a_pass():
    game = new_game("f(8) g(4)", "(6) (6)", rolls=[6, 4, 5, 6]).play(Focus({0: 2}))
    game.play(Pass()).play(power(0, on=1), rolls=[1])
    assert game.moves() == [power(0, on=0)]


def test_the_initiative_can_change_hands_again_and_again():
    game = new_game("f(8)", "f(8)", rolls=[8, 7])
    for seat, value in [(ANN, 6), (BOB, 5), (ANN, 4), (BOB, 1)]:
        game.play(Focus({0: value}), seat=seat)
    assert (game.waiting, game.rows) == ((Phase.ATTACK, BOB), ("f(8):4", "f(8):1"))


def test_the_second_players_dice_are_not_dizzy_when_play_begins():
    game = new_game("f(8)", "f(8)", rolls=[8, 7]).play(Focus({0: 6})).play(Focus({0: 5}))
    game.play(Decline()).play(Pass())
    assert game.moves(ANN) == [power(0, on=0)]


def test_a_twin_goes_no_lower_than_two():
    game = new_game("f(4,4)", "(6)", rolls=[3, 4, 3])
    assert game.moves() == [Decline(), Focus({0: 2})]
    assert game.refusal(Focus({0: 1})) == "That Focus die can show 2 to 7, but not 1."


def test_a_twin_turned_down_stays_down():
    game = new_game("f(4,4) (8)", "(6) (6)", rolls=[3, 4, 5, 3, 4]).play(Focus({0: 2}))
    game.play(power(1, on=0), rolls=[8])
    assert game.rows[ANN] == "f(4,4):2 (8):8"
    assert game.moves(BOB) == [power(0, on=0)]


def test_a_konstant_die_keeps_the_value_it_was_turned_down_to():
    game = new_game("fk(8) (8)", "(6) (6)", rolls=[6, 5, 3, 4]).play(Focus({0: 2}))
    assert game.play(power(1, on=0), rolls=[8]).rows[ANN] == "fk(8):2 (8):8"


def test_a_maximum_die_can_be_turned_down():
    assert new_game("fM(8)", "(6)", rolls=[3]).play(Focus({0: 2})).rows[ANN] == "fM(8):2"


@pytest.mark.parametrize("code", "tgGw")
def test_a_die_left_out_of_initiative_cannot_win_it_but_is_dizzy_if_lowered_too(code):
    assert new_game(f"f{code}(8) (8)", "(6)", rolls=[6, 6, 3]).waiting == (Phase.ATTACK, BOB)
    game = new_game(f"f{code}(8) f(8)", "(6)", rolls=[6, 6, 3]).play(Focus({0: 5, 1: 1}))
    assert game.refusal(power(0, on=0)) == DIZZY
