import pytest

from buttonmen import Auxiliary, Button, Choose, Pass, Phase, RandomChance, start
from tests.support.notation import ANN, BOB, attack, kinds, new_game, show, table

NO_SKILL = "makes-no-skill-attacks"
YES, NO = Auxiliary(accept=True), Auxiliary(accept=False)


def recipes(game):
    return tuple(show(seat.recipe) for seat in game.position.seats)


def test_bruno_and_pappy_each_add_a_die_against_the_other():
    assert recipes(new_game("(6)", "(8)", specials=("bruno", "pappy"))) == ("(6) (X)", "(8) B(X)")


@pytest.mark.parametrize("specials", [("bruno", "bruno"), ("pappy", "pappy"), ("bruno", "")])
def test_against_anyone_else_they_add_nothing(specials):
    assert recipes(new_game("(X)", "(8)", specials=specials)) == ("(X)", "(8)")


def test_echo_takes_the_opponents_recipe_and_makes_its_own_choices():
    game = new_game("", "p(X) r(4)", specials=("echo", "")).play(Choose({"X": 5}), seat=ANN)
    assert recipes(game) == ("p(X) r(4)", "p(X) r(4)")
    assert game.play(Choose({"X": 9}), rolls=[1, 2]).rows == ("p(X=5):1", "p(X=9):2")


def test_echo_copies_an_auxiliary_die_once():
    assert recipes(new_game("", "(6) +(4)", specials=("echo", ""))) == ("(6) +(4)", "(6) +(4)")


def test_echo_copies_a_random_recipe_once_it_is_generated():
    game = new_game("", "", rolls=[20, 4, 8, 4], specials=("echo", "random-soldiers"))
    assert recipes(game) == ("(4) (4) (8) (20) (X)",) * 2


def test_two_echoes_each_get_a_plain_recipe():
    assert recipes(new_game("", "", specials=("echo", "echo"))) == ("(4) (4) (10) (12) (X)",) * 2


def test_a_special_is_never_copied():
    game = new_game("", "(6)", rolls=[6, 1], specials=("echo", "giant"))
    assert (game.waiting, game.position.draws) == ((Phase.ATTACK, ANN), 0)


def test_a_special_is_never_read_off_a_name():
    game = start([Button("Giant", "(0)"), Button("Other", "(1)")], RandomChance(0))
    assert game.position.initiative == ANN


def test_an_unknown_special_is_named():
    with pytest.raises(ValueError, match="There is no special called 'ogre'"):
        new_game("(6)", "(6)", specials=("ogre", ""))


@pytest.mark.parametrize("other", ["(6)", "w(6)"], ids=["higher", "an empty list"])
def test_giant_loses_the_initiative_to_any_other_button(other):
    assert new_game("f(6)", other, [1, 6], specials=("giant", "")).waiting == (Phase.ATTACK, BOB)


@pytest.mark.parametrize("toss", [ANN, BOB])
def test_two_giants_go_straight_to_the_toss(toss):
    game = new_game("(6)", "(6)", [1, 6, toss], specials=("giant", "giant"))
    assert (game.waiting, game.position.draws) == ((Phase.ATTACK, toss), 0)


@pytest.mark.parametrize("special", ["different-swings", "gordo"])
def test_different_letters_need_different_sizes(special):
    game = new_game("(V) (W) (V)", "(6)", specials=(special, ""))
    assert len(game.moves()) == 7 * 9 - 7
    assert game.refusal(Choose({"V": 8, "W": 8})) == (
        "This button must give each of its swing letters a different size."
    )


def test_only_gordo_must_also_avoid_the_sizes_of_his_other_dice():
    def sizes(special):
        moves = new_game("(V) (8) (4,6) (6/20)", "(6)", specials=(special, "")).moves()
        return [move.swing["V"] for move in moves if move.options == (6,)]

    assert sizes("gordo") == [7, 9, 11, 12]
    assert sizes("different-swings") == [6, 7, 8, 9, 10, 11, 12]


@pytest.mark.parametrize("letter", "VWXYZ")
def test_gordo_must_decline_a_single_auxiliary_swing_die_from_v_to_z(letter):
    game = new_game("(V)", f"(6) +p({letter})", specials=("gordo", ""))
    assert (game.moves(ANN), game.moves(BOB)) == ([NO], [NO, YES])
    assert game.refusal(YES, ANN) == f"This button must decline an Auxiliary {letter} swing die."


@pytest.mark.parametrize("form", ["R", "X,X", "8"])
def test_gordo_may_accept_any_other(form):
    assert YES in new_game("(V)", f"(6) +({form})", specials=("gordo", "")).moves(ANN)


@pytest.mark.parametrize("specials", [(NO_SKILL, ""), ("", "suffers-no-skill-attacks")])
def test_a_ban_on_skill_attacks_holds_even_for_one_die_and_in_one_direction(specials):
    assert kinds("(6):5", "(8):5", specials=specials) == {"Power"}
    assert table("(6):2 (6):3", "(8):5", specials=specials).moves() == [Pass()]
    assert kinds("(6):2 (6):3", "(8):5", specials=specials[::-1]) == {"Skill"}


def test_a_banned_skill_attack_is_refused_with_the_reason():
    game = table("(6):2 (6):3", "(8):5", specials=(NO_SKILL, ""))
    assert game.refusal(attack(0, 1, on=0)) == "Your button cannot make Skill attacks."
