from random import Random

import pytest

from buttonmen import (
    Attack,
    Button,
    IllegalMove,
    Phase,
    RandomChance,
    apply,
    find_button,
    finish_attack,
    legal_actions,
    legal_attacks,
    random_action,
    simulate,
    start,
)
from tests.support.notation import ANN, BOB, power, table


def picks(position, times):
    random = Random(0)
    return [random_action(position, ANN, random) for _ in range(times)]


def all_apply(position, moves):
    return all(apply(position, ANN, move, RandomChance(0)).events for move in moves)


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        ("(6):2 F(4):3 F(4):2", "(6):4 (4):1"),
        ("t(2/8=2)!:1 T(4):1", "k(6):5 (4):1"),
        ("`(4):4 (4):1", "(6):5"),
    ],
)
def test_every_legal_move_can_be_picked_and_no_other(own, theirs):
    position = table(own, theirs).position
    assert set(map(repr, picks(position, 400))) == set(map(repr, legal_actions(position, ANN)))


def test_a_million_speed_attacks_do_not_crowd_out_a_trip():
    position = table(" ".join(["tz(18):11"] * 11), " ".join(["(1):1"] * 22)).position
    moves = picks(position, 40)
    assert {move.kind for move in moves} == {"Power", "Speed", "Trip"}
    assert all_apply(position, moves)


def test_an_attack_is_finished_among_billions_of_fire_and_turbo_choices():
    position = table(" ".join(["(X=20)!:2"] * 5 + ["F(16):15"] * 6), "d(99):99").position
    moves = picks(position, 10)
    assert all_apply(position, moves)
    assert any(move.fire for move in moves)
    assert len({size for move in moves for size in move.turbo.values()}) > 5


@pytest.mark.parametrize(
    "button", [Button("Swings", "(P) (R) (S) (T) (U) (V) (W) (X) (Y)"), find_button("Gordo")]
)
def test_sizes_are_picked_at_random_among_those_allowed(button):
    position = start([button, button], RandomChance(0)).position
    moves = picks(position, 30)
    assert all_apply(position, moves)
    assert len(set(map(repr, moves))) == 30


def test_a_seat_that_is_not_to_act_has_no_move_and_no_attacks():
    position = table("(4):4", "(4):4").position
    assert list(legal_attacks(position, BOB)) == []
    with pytest.raises(IllegalMove, match="not your turn"):
        random_action(position, BOB, Random(0))


def test_an_attack_is_listed_once_however_it_can_be_finished():
    position = table("(4/8=4)!:3", "(4):2").position
    assert list(legal_attacks(position, ANN)) == [power(0, on=0)]
    assert list(finish_attack(position, ANN, power(0, on=0))) == [
        Attack((0,), (0,), "Power", turbo={0: size}) for size in (4, 8)
    ]


def test_a_simulated_player_sees_no_secret_choice_of_the_other():
    secrets = []

    def spy(position, seat, random):
        if position.phase is Phase.CHOOSE:
            secrets.append(position.seats[ANN].secret)
        return random_action(position, seat, random)

    (end,) = simulate([find_button("Avis")] * 2, 1, seed=0, players=[random_action, spy])
    assert end.phase is Phase.OVER
    assert secrets[0] == ()
    assert not any(secrets)


def test_a_simulation_needs_a_player_for_each_button():
    with pytest.raises(ValueError, match="2 buttons need as many players, not 1"):
        next(simulate([find_button("Avis")] * 2, 1, players=[random_action]))
