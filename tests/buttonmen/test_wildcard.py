from collections import Counter

import pytest

from buttonmen import Focus, Phase, Surrender
from tests.support.notation import ANN, kinds, new_game, next_pick, strike, table, ways

DECK = (*sorted([*range(1, 14)] * 4), 20, 20)


def gone(game):
    return game.position.seats[ANN].drawn


def test_a_deck_is_52_cards_and_two_jokers():
    assert next_pick("(C):5", "Power", "(4):1") == list(DECK)


def test_a_players_wildcards_share_one_deck_and_a_drawn_card_stays_out():
    left = next_pick("(C):2 (C):3", "Skill", "(8):5", [20], drawn=(2, 3, 20))
    assert Counter(DECK) - Counter(left) == {2: 1, 3: 1, 20: 2}


def test_each_player_has_a_deck_which_lasts_from_round_to_round():
    game = new_game("(C)", "(C)", rolls=[1, 20]).play(Surrender(), rolls=[5, 20])
    assert [seat.drawn for seat in game.position.seats] == [(1, 5), (20, 20)]


def test_all_54_return_only_when_a_draw_finds_none_left():
    assert next_pick("(C):5", "Power", "(4):1", drawn=DECK[1:]) == [1]
    assert next_pick("(C):2 (C):3", "Skill", "(8):5", [1], drawn=DECK[1:]) == list(DECK)


@pytest.mark.parametrize("code", "mD")
def test_a_morphed_or_copied_wildcard_draws_from_its_new_owners_deck(code):
    assert next_pick(f"{code}(6):5", "Power", "(C):4", drawn=DECK[1:]) == [1]


def test_an_ace_is_14_as_a_power_attacker():
    assert (kinds("(C):1", "(20):14"), kinds("(C):1", "(20):15")) == ({"Power"}, set())


def test_an_ace_is_1_everywhere_else():
    assert kinds("(4):1", "(C):1") == {"Power", "Skill"}
    assert kinds("(C):1 (4):2", "(8):3") == {"Skill"}
    assert kinds("z(C):1", "(8):7 (8):7") == set()
    assert new_game("(C)", "(6)", rolls=[1, 2]).waiting == (Phase.ATTACK, ANN)
    assert strike("t(C):5", "Trip", "(8):5", [1, 2]).captured == ("", "")


def test_it_is_worth_16_or_its_value_if_it_has_value():
    assert table("(C):3", "v(C):13").scores == (8, 6.5)
    assert strike("(6):5", "Power", "(C):3", [1]).scores == (3 + 16, 0)


def test_its_size_is_20_for_shadow_trip_and_fire():
    assert (kinds("s(C):5", "(30):20"), kinds("s(C):5", "(30):21")) == ({"Shadow"}, set())
    assert (kinds("t(C):5", "k(30):20"), kinds("t(C):5", "k(30):21")) == ({"Trip"}, set())
    assert kinds("(C):13", "I(30):20", beside="F(12):12") == {"Power"}
    assert kinds("(C):13", "I(30):21", beside="F(12):12") == set()


@pytest.mark.parametrize("code", "Hh")
def test_it_never_grows_or_shrinks(code):
    assert strike(f"{code}s(C):5", "Shadow", "(8):6", [3]).position.seats[ANN].dice[0].size == 20


def test_it_is_never_halved_or_split_but_still_loses_the_skills():
    assert strike("B(C):5", "Berserk", "(8):5", [3]).rows[ANN] == "(C):3"
    assert strike("%^p(C):5", "Power", "(8):5", [3]).rows[ANN] == "p(C):3"


def test_a_konstant_one_keeps_its_card_through_a_berserk_attack_or_a_decay():
    assert strike("kB(C):5", "Berserk", "%(8):5").rows[ANN] == "k(C):5"


def test_it_stops_being_a_wildcard_when_it_morphs_into_a_die():
    assert strike("m(C):5", "Power", "(8):5", [8]).rows[ANN] == "m(8):8"


@pytest.mark.parametrize("code", "M`")
def test_maximum_and_warrior_use_up_cards_until_a_joker_turns_up(code):
    game = new_game(f"{code}(C)", "(6)", rolls=[3, 13, 20, 2])
    assert (game.rows[ANN], gone(game)) == (f"{code}(C):20", (3, 13, 20))


def test_focus_uses_up_cards_until_the_value_turns_up():
    game = new_game("f(C)", "(6)", rolls=[9, 3]).play(Focus({0: 2}), rolls=[7, 2])
    assert (game.rows[ANN], gone(game)) == ("f(C):2", (2, 7, 9))


def test_a_value_that_is_used_up_is_found_in_the_next_deck():
    game = strike(
        "(8):4", "Power", "(8):6", [1, 3, 8], beside="F(C):5", fire={1: 3}, drawn=DECK[1:]
    )
    assert (game.rows[ANN], gone(game)) == ("(8):8 F(C):3", (3,))


def test_14_to_19_cannot_be_set_so_a_fire_joker_gives_at_least_7():
    assert [move.fire for move in ways("(12):4", "I(8):5", beside="F(C):20")] == [{1: 13}, {1: 12}]
    game = new_game("f(C)", "(20)", rolls=[20, 19])
    assert game.refusal(Focus({0: 14})) == "That Focus die can show 1 to 13 or 20, but not 14."


def test_help_that_would_leave_a_konstant_one_on_14_to_19_leaves_it_on_13():
    game = strike("k(C):12 (4):4", "Skill", "(20):19", [13, 1], beside="F(6):6", fire={2: 3})
    assert game.rows[ANN] == "k(C):13 (4):1 F(6):3"
