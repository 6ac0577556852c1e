"""An attack need only say what makes a difference, and is asked for whatever it leaves out."""

import pytest

from buttonmen import Tape, UnfinishedAttack, apply
from tests.support.notation import ANN, attack, kinds, power, strike, table


def question(ann, bob, move):
    with pytest.raises(UnfinishedAttack) as asked:
        apply(table(ann, bob).position, ANN, move, Tape())
    return asked.value


@pytest.mark.parametrize(
    ("own", "target", "rolls"),
    [
        ("zg(6):5", "(8):5", [1]),
        ("m(6):5", "%(8):5", [1, 1]),
        ("t(6):5", "k(8):1", [1]),
        ("t(6):5", "(1):1", [1]),
    ],
)
def test_the_kind_is_not_asked_for_when_every_kind_would_do_the_same(own, target, rolls):
    assert len(kinds(own, target)) > 1
    assert strike(own, None, target, rolls).events[0].kind == "Power"


@pytest.mark.parametrize(
    ("own", "target", "choices"),
    [
        ("B(6):5", "(8):5", ("Power", "Berserk")),
        ("D(6):5", "(8):5", ("Power", "Skill")),
        ("t(6):5", "(8):3", ("Power", "Trip")),
        ("t(6):5", "k(8):2", ("Power", "Trip")),
        ("b(6):5", "(8):3", ("Power", "Boom")),
        ("t(6):2 F(6):6", "I(8):3", ("Power", "Trip")),
    ],
)
def test_the_kind_is_asked_for_when_it_matters(own, target, choices):
    asked = question(own, target, attack(0, on=0))
    assert asked.kinds == choices
    assert str(asked) == f"That can be a {' or '.join(choices)} attack, and it matters. Choose one."


def test_an_attack_that_needs_fire_is_told_the_least_that_will_do():
    asked = question("(8):3 F(6):6", "(8):5", attack(0, on=0))
    assert (asked.fire, asked.kinds, asked.turbo) == (2, (), {})


def test_fire_is_not_asked_for_when_the_attack_works_without_it():
    assert strike("(8):5", None, "(8):3", [1], beside="F(6):6").rows[ANN] == "(8):1 F(6):6"


def test_every_turbo_attacker_is_asked_about_at_once():
    asked = question("(V=6)!:1 (4):1 (4/8=4)!:2", "(8):4", attack(0, 1, 2, on=0))
    sizes = {place: list(die.sizes) for place, die in asked.turbo.items()}
    assert sizes == {0: [6, 7, 8, 9, 10, 11, 12], 2: [4, 8]}


def test_a_doppelganger_is_asked_about_the_die_that_it_will_be():
    asked = question("D(6):5", "(4/8=4)!:2", attack(0, on=0))
    assert list(asked.turbo[0].sizes) == [4, 8]


def test_the_questions_come_in_turn_kind_then_fire_then_turbo():
    dice = "t(X=8)!:3 F(6):6", "I(8):5"
    assert question(*dice, attack(0, on=0)).kinds == ("Power", "Trip")
    assert question(*dice, power(0, on=0)).fire == 2
    assert list(question(*dice, power(0, on=0, fire={1: 4})).turbo) == [0]
