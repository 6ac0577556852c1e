import random

import pytest
from msgspec.structs import replace

from buttonmen import apply
from buttonmen.events import RoundEnded
from buttonmen.randomness import SealedChance
from buttonmen.score_margins import cannot_be_caught
from tests.support.notation import row, table
from tests.support.random_games import random_table, some_moves


@pytest.mark.parametrize(
    ("own", "captured", "theirs", "is_certain"),
    [
        ("(4):1", "(10):1", "(10):9", True),  # 10 to 9 at worst
        ("(4):1", "(9):1", "(10):9", False),  # a draw at worst
        ("(4):1", "(10):1", "(10):9 p(2):1", False),  # made to take the Poison, 9 to 9
        ("(4):1", "(10):1", "H(10):9", False),  # it can grow
        ("(4):1", "(10):1", "tn(10):9", True),
    ],
)
def test_a_round_is_decided_only_if_nothing_can_turn_it(own, captured, theirs, is_certain):
    first, second = table(own, theirs).position.seats
    assert cannot_be_caught(replace(first, captured=row(captured)), second) == is_certain


def test_whoever_cannot_be_caught_wins_the_round():
    """Each leader is given the fewest captures that make it certain, so any slip would show."""
    called = 0
    for seed in range(600):
        position = random_table(seed)
        leader, luck = seed % 2, random.Random(seed)
        seat, rival = position.seats[leader], position.seats[1 - leader]
        richer = (replace(seat, captured=row("(1):1") * count) for count in range(150))
        if certain := next((each for each in richer if cannot_be_caught(each, rival)), None):
            called += 1
            assert winners(position.with_seat(leader, certain), luck) == (leader,), seed
    assert called > 50


def winners(position, luck):
    while True:
        seat = position.to_act[0]
        action = luck.choice(some_moves(position, seat))
        position, events = apply(position, seat, action, SealedChance(str(luck.random()), 0))
        if ends := [event for event in events if isinstance(event, RoundEnded)]:
            return ends[0].winners
