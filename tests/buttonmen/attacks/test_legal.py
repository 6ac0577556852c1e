"""Judging the attack that a player names, with or without its kind."""

import pytest

from tests.support.notation import attack, table


@pytest.mark.parametrize(
    ("own", "target", "kind"),
    [
        ("(6):5", "(8):3", "Power"),
        ("(6):5", "(8):5", "Power"),
        ("(6):2 (6):3", "(8):5", "Skill"),
        ("s(6):2", "(8):5", "Shadow"),
        ("s(6):5", "(8):5", "Shadow"),
        ("gs(6):5", "(8):3", "Skill"),
    ],
)
def test_the_kind_is_inferred_from_the_dice(own, target, kind):
    places = range(len(own.split()))
    game = table(own, f"{target} (4):1").play(attack(*places, on=0), rolls=[1 for _ in places])
    assert game.events[0].kind == kind


def test_a_kind_that_is_named_is_the_one_made():
    game = table("(6):5", "(8):5 (4):1").play(attack(0, on=0, kind="Skill"), rolls=[1])
    assert game.events[0].kind == "Skill"


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (attack(0, on=0), "Your die shows 3, but that die shows 9, which is more."),
        (attack(0, 1, on=0), "3 + 5 is 8, but that die shows 9."),
        (attack(1, on=0), "That Shadow die takes dice showing 5 to 8, but the target shows 9."),
        (attack(0, on=(0, 1)), "That die cannot attack 2 dice at once."),
        (attack(0, 1, on=(0, 1)), "Those dice cannot attack 2 dice at once."),
    ],
)
def test_with_no_kind_named_the_refusal_speaks_of_the_likeliest(move, refusal):
    assert table("(6):3 s(8):5", "(10):9 (4):1").refusal(move) == refusal


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (attack(on=0), "Pick one or more of your dice to attack with."),
        (attack(0, on=()), "Pick one of your opponent's dice to attack."),
        (attack(1, on=0), "One of those dice is not on the table."),
        (attack(-1, on=0), "One of those dice is not on the table."),
        (attack(0, on=2), "One of those dice is not on the table."),
        (attack(0, on=-1), "One of those dice is not on the table."),
        (attack(0, 0, on=0), "A die can only be picked once."),
        (attack(0, on=(1, 1)), "A die can only be picked once."),
        (attack(0, on=1, kind="Tickle"), "There is no such kind of attack."),
    ],
)
def test_a_malformed_attack_is_refused_in_plain_words(move, refusal):
    assert table("(6):3", "(10):6 (4):1").refusal(move) == refusal
