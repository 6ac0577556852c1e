import pytest

from buttonmen import Attack, Phase
from tests.support.notation import ANN, BOB, CY, DEE, EVE, next_pick, power, seated, skill, strike


def test_a_higher_roll_takes_the_attacker_and_the_rebound_die_is_still_captured():
    game = strike("(12):9", "Power", "=(10):4", rolls=[5])
    assert (game.rows, game.captured) == (("", ""), ("=(10):5", "(12):9"))
    assert game.scores == (10, 12)
    assert game.log[1:] == [
        "Bob's Rebound d10 rerolled from 4 to 5: Rebound.",
        "Bob took Ann's d12 showing 9: Rebound.",
    ]


def test_an_equal_roll_takes_nothing():
    game = strike("(12):9", "Power", "=(10):4", rolls=[4, 7])
    assert (game.rows, game.captured) == (("(12):7", ""), ("=(10):4", ""))


def test_it_takes_the_largest_attacker_by_size_and_the_others_reroll():
    game = strike("(6):3 (20):1", "Skill", "=(10):4", rolls=[9, 2])
    assert (game.rows[ANN], game.captured[BOB]) == ("(6):2", "(20):1")


def test_among_equals_it_takes_one_at_random():
    assert next_pick("(8):1 (4):1 (8):2", "Skill", "=(10):4", rolls=[9]) == [0, 1]
    game = strike("(8):1 (4):1 (8):2", "Skill", "=(10):4", rolls=[9, 1, 5, 3])
    assert (game.rows[ANN], game.captured[BOB]) == ("(8):5 (4):3", "(8):2")


def test_its_roll_does_not_resize_it_and_a_konstant_die_does_not_roll():
    assert next_pick("(12):9", "Power", "H=(4):2") == [1, 2, 3, 4]
    assert strike("(12):9", "Power", "k=(4):2", rolls=[12]).captured == ("k=(4):2", "")


def test_after_a_trip_it_must_beat_its_roll_in_the_trip():
    assert strike("t(8):1", "Trip", "=(10):9", rolls=[6, 2, 3]).captured[BOB] == "t(8):6"
    assert strike("t(8):1", "Trip", "=(10):1", rolls=[6, 7]).captured == ("", "")


@pytest.mark.parametrize("skills", ["G", "=", "_", "m", "D", "%", "H", "^"])
def test_the_attacker_is_taken_as_it_lies(skills):
    game = strike(f"{skills}(12):9", "Power", "=(10):4", rolls=[5])
    assert (game.rows[ANN], game.captured[BOB], game.again) == ("", f"{skills}(12):9", False)


def test_a_berserk_attacker_is_taken_before_it_is_halved():
    assert strike("B(12):9", "Berserk", "=(10):4 (6):5", rolls=[5]).captured[BOB] == "B(12):9"


def test_a_warrior_that_is_taken_scores_nothing():
    assert strike("`(4):4 (2):1", "Skill", "=(10):5", rolls=[6, 1]).scores[BOB] == 0


def test_the_attackers_null_value_and_jolt_still_act():
    game = strike("nvJ(12):9", "Power", "=(10):4", rolls=[5])
    assert (game.captured, game.again) == (("=nv(10):5", "nv(12):9"), True)


def test_the_attacker_that_is_left_of_two_does_not_decay():
    assert strike("%(6):3 (20):1", "Skill", "=(10):4", rolls=[9, 2]).rows[ANN] == "%(6):2"


def test_a_turbo_size_is_named_even_if_the_die_turns_out_not_to_need_it():
    game = seated("duel", "(X=9)!:9", "M=(6):2")
    assert "Name the Turbo die's next size" in game.refusal(power(0, on=0))


def test_a_duel_is_scored_when_the_attacker_loses_their_last_die():
    game = seated("duel", "J(12):9", "=(10):4 (4):1").play(power(0, on=0), rolls=[5, 1, 2, 3])
    assert (game.position.wins, game.position.last_scores) == ((0, 1), (20, 28))


@pytest.mark.parametrize(("theirs", "result"), [("=(10):4 (4):1", 1), ("=(10):4", None)])
def test_in_tag_team_the_attacker_is_pinned_and_two_pins_draw(theirs, result):
    game = seated("tag-team", "(12):9", theirs, "(4):1", "(4):1", rules={"rounds": 1})
    assert game.play(power(0, on=0), rolls=[5]).result == result


@pytest.mark.parametrize(("theirs", "result"), [("=(10):4 (4):1", 1), ("=(10):4", None)])
def test_in_a_royale_the_attacker_is_knocked_out(theirs, result):
    assert seated("royale", "(12):9", theirs).play(power(0, on=0), rolls=[5]).result == result


def test_a_referee_who_punks_can_be_knocked_out():
    game = seated("fifth-wheel", "(4):1", "(4):1", "=(10):4", "(4):1", "(12):4", turn=EVE)
    game.play(Attack((0,), (0,), "Skill", defender=CY), rolls=[5])
    assert (game.lost[CY], game.lost[EVE], game.captured) == ("=(10):5", "(12):4", ("",) * 5)
    assert game.log[-1].startswith("Eve, the referee, was knocked out.")


def test_in_chaos_taking_the_attackers_last_die_wins():
    game = seated("chaos", "(12):9", "=(10):4 (4):1", "(6):1")
    assert game.play(power(0, on=0), rolls=[5]).result == BOB


def test_in_chaos_two_knockouts_at_once_are_both_replaced():
    game = seated("chaos", "(12):9", "=(10):4", "(6):1", "(6):2").play(power(0, on=0), rolls=[5])
    assert (game.ring, game.waiting) == ({CY, DEE}, (Phase.ATTACK, CY))


@pytest.mark.parametrize(("third", "result"), [("(6):1", CY), ("| (6):1", None)])
def test_in_chaos_after_two_knockouts_the_last_player_with_dice_wins(third, result):
    game = seated("chaos", "(12):9", "=(10):4", third)
    assert game.play(power(0, on=0), rolls=[5]).result == result


def test_in_chaos_a_punk_who_loses_their_last_die_changes_nothing_in_the_ring():
    rows = ("(4):1", "(4):2", "J(12):4", "=(10):4 (4):1")
    game = seated("chaos", *rows, turn=CY, rules={"punk": True})
    game.play(skill(0, on=0, defender=DEE), rolls=[5])
    assert (game.ring, game.waiting, game.lost[CY]) == ({ANN, BOB}, (Phase.ATTACK, DEE), "(12):4")
