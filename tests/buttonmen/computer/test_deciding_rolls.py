"""Exact chances in endgames where a target's roll, or a borrowed die, decides the round."""

import pytest

from buttonmen.computer.players import chance_to_win
from tests.support.notation import ANN, table


@pytest.mark.parametrize(
    ("own", "theirs", "special", "chance"),
    [
        ("(12):9", "=(10):4", "", 0.4),  # on 5 to 10 Bob takes the larger die
        ("M(12):12", "_(10):4", "", 1),  # it can escape, but never hit back
        ("(4):3", "k(6):4 k(20):7", "socrates", 1),  # the two would take his die if he passed
    ],
)
def test_the_chance_is_exact(own, theirs, special, chance):
    position = table(own, theirs, specials=(special, "")).position
    assert chance_to_win(position, ANN) == (pytest.approx(chance), True)
