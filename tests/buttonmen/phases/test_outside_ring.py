"""Regaining, rerolling and tagging, which are the same in every format that has a ring."""

from functools import partial

import pytest

from buttonmen import Phase, Regain, Reroll, TagIn
from tests.support.notation import ANN, BOB, CY, DEE, seated


def cy_outside(form, cy, ann="(8):5", **more):
    return seated(form, ann, "(6):6", cy, "(6):6", turn=CY, rules={"regain": True}, **more)


@pytest.fixture(params=["tag-team", "chaos"])
def outside(request):
    return partial(cy_outside, request.param)


def tags(game):
    return [move.attackers for move in game.moves() if isinstance(move, TagIn) and move.seat == ANN]


def test_you_regain_one_of_your_lost_dice_and_roll_it(outside):
    game = outside("(4):1 | (6):2 (8):3").play(Regain(1), rolls=[7])
    assert (game.rows[CY], game.lost[CY]) == ("(4):1 (8):7", "(6):2")
    assert game.waiting == (Phase.ATTACK, DEE)


def test_with_nothing_lost_there_is_nothing_to_regain(outside):
    assert outside("(4):1").refusal(Regain(0)) == "You have lost no dice."


@pytest.mark.parametrize(
    ("lost", "back"),
    [
        ("H(10):1", "H(10):3"),
        ("(X=7)?:1", "(X=7)?:3"),
        ("k(6):1", "k(6):3"),
        ("G%Jp(6):1", "p(6):3"),
    ],
)
def test_a_die_comes_back_at_the_size_it_had_without_rage_radioactive_or_jolt(outside, lost, back):
    assert outside(f"| {lost}").play(Regain(0), rolls=[3]).rows[CY] == back


def test_you_reroll_one_of_your_dice_and_it_resizes_as_in_any_reroll(outside):
    assert outside("o(4):1 H(6):2").play(Reroll(1), rolls=[8]).rows[CY] == "o(4):1 H(8):8"


def test_a_warrior_that_is_not_in_play_is_not_rerolled(outside):
    game = outside("`(4):4 (6):2")
    assert Reroll(0) not in game.moves()
    assert game.refusal(Reroll(0)) == "A Warrior cannot be rerolled until it is in play."


def test_a_tag_swaps_your_places_and_rerolls_the_dice_you_used(outside):
    game = outside("(4):2 (10):9 (6):3").play(TagIn((0, 2), 0, ANN), rolls=[4, 6])
    assert (game.ring, game.rows[CY]) == ({CY, BOB}, "(4):4 (10):9 (6):6")
    assert game.waiting == (Phase.ATTACK, DEE)


def test_the_player_who_is_tagged_loses_nothing(outside):
    game = outside("(6):5").play(TagIn((0,), 0, ANN), rolls=[1])
    assert (game.rows[ANN], game.lost[ANN]) == ("(8):5", "")


@pytest.mark.parametrize("die", ["J(6)", "^(6)", "m(6)", "D(6)", "%(6)", "G(6)", "(X=6)!"])
def test_a_tag_triggers_no_attack_skill(outside, die):
    game = outside(f"{die}:5 o(4):4", ann="GJ%(8):5").play(TagIn((0,), 0, ANN), rolls=[1])
    assert (game.rows[ANN], game.rows[CY]) == ("GJ%(8):5", f"{die}:1 o(4):4")
    assert game.waiting == (Phase.ATTACK, DEE)


def test_a_tag_triggers_the_skills_that_act_on_any_reroll(outside):
    game = outside("H(6):1 h(6):1 k(6):1 M(2):2").play(TagIn((0, 1, 2, 3), 0, ANN), rolls=[8, 4])
    assert game.rows[CY] == "H(8):8 h(4):4 k(6):1 M(2):2"


@pytest.mark.parametrize(
    ("ann", "special"),
    [("I(8):5", ""), ("d(8):5", ""), ("`(5):5", ""), ("(8):5", "suffers-no-skill-attacks")],
)
def test_nothing_of_the_tagged_players_hinders_a_tag(outside, ann, special):
    game = outside("(6):5", ann, specials={ANN: special})
    assert tags(game) == [(0,)]
    assert game.play(TagIn((0,), 0, ANN), rolls=[1]).ring == {CY, BOB}


@pytest.mark.parametrize(
    ("cy", "special", "used", "reason"),
    [
        ("B(6):5", "", (0,), "A Berserk die cannot"),
        ("k(6):5", "", (0,), "A Konstant die cannot make a Skill attack alone."),
        ("(6):5", "makes-no-skill-attacks", (0,), "Your button cannot make Skill attacks."),
        ("(6):4 F(6):6", "", (0,), "Your die shows 4, but that die shows 5."),
        ("(6):1 `(4):4", "", (0, 1), "A Warrior cannot join a tag."),
    ],
)
def test_the_taggers_own_limits_apply_and_neither_fire_nor_a_warrior_helps(
    outside, cy, special, used, reason
):
    game = outside(cy, specials={CY: special})
    assert tags(game) == []
    assert game.refusal(TagIn(used, 0, ANN)).startswith(reason)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (TagIn((0,), 0), "There is no tagging in this game."),
        (Reroll(0), "In this game a die is only rerolled by attacking, and never comes back."),
        (Regain(0), "In this game a die is only rerolled by attacking, and never comes back."),
    ],
)
@pytest.mark.parametrize("form", ["duel", "royale"])
def test_with_two_players_nobody_is_outside(form, action, reason):
    assert seated(form, "(6):3", "(6):3").refusal(action) == reason
