"""The rules that the team network is trained on agree with the real ones."""

from random import Random

import numpy as np
import pytest

from buttonmen import Phase, RandomChance, apply, legal_actions
from buttonmen.computer.move_outcomes import with_rerolls_undone
from buttonmen.computer.team_network import TeamBatch
from buttonmen.computer.team_play import as_team_batch
from tests.support.notation import seated
from training import tag_team_rules as rules


def random_row(luck, lost):
    dice = [f"({size}):{luck.randint(1, size)}" for size in luck.choices([2, 4, 6, 8, 12], k=6)]
    return " ".join([*dice[lost:], "|", *dice[:lost]])


def positions_in(batch: TeamBatch):
    """Return the batch's positions as a set, whatever the order of each row's dice."""
    dice = np.sort(batch.sizes * 100 + batch.values, axis=1)
    rows = np.vstack([*dice, batch.fighter_is_next])
    return set(map(tuple, rows.T.tolist()))


@pytest.mark.parametrize("seed", range(16))
def test_the_same_positions_follow(seed):
    luck, seat = Random(seed), seed % 4
    rows = [random_row(luck, luck.randint(1, 4)) for _ in range(4)]
    ring = (luck.choice([0, 2]), luck.choice([1, 3]))
    position = seated("tag-team", *rows, turn=seat, ring=ring).position
    real = set()
    for action in legal_actions(position, seat):
        after, events = apply(position, seat, action, RandomChance(0))
        assert after.phase is Phase.ATTACK
        real |= positions_in(as_team_batch(with_rerolls_undone(after, events)))
    assert positions_in(rules.moves(as_team_batch(position))[0]) == real
