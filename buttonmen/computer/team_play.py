"""Estimating a round of Tag-Team or Fifth Wheel from the dice of every seat.

The search says how likely each fighter would be to win if nobody outside the ring took part, and
`team_network` says what that is worth.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from buttonmen.computer.die_tables import UNROLLED, Array
from buttonmen.computer.team_network import LOST, MAX_SIZE, TeamBatch, predict, totals_and_values
from buttonmen.formats import format_of
from buttonmen.formats.fifth_wheel import REFEREE, WRESTLERS
from buttonmen.formats.tag_team import TagTeam
from buttonmen.position import Phase, Position

MIN_FIGHT_WEIGHT = 0.05  # so that it always tries to win the fight in the ring


class TeamEstimate(NamedTuple):
    """A team's chance of the round: `base`, plus `weight` times its chance of the ring's fight."""

    base: float
    weight: float


def has_teams(position: Position) -> bool:
    """Return True in Tag-Team and Fifth Wheel."""
    return isinstance(format_of(position.rules), TagTeam)


def team_estimate(position: Position, team: int) -> TeamEstimate:
    """Return the team's prospects in a round that is under way.

    With teams of three, it is the average over each pair of opposing partners.
    """
    if_won, if_lost = predict(as_team_batch(position)).mean(1).tolist()
    middle, weight = (if_won + if_lost) / 2, max(if_won - if_lost, MIN_FIGHT_WEIGHT)
    is_next = position.seats[_coming_wrestlers(position)[0]].team == team
    return TeamEstimate((middle if is_next else 1 - middle) - weight / 2, weight)


def as_team_batch(position: Position) -> TeamBatch:
    """Return the two fighters with each pair of opposing partners. A referee is left out."""
    order = _coming_wrestlers(position)
    ours = position.members(position.seats[order[0]].team)
    fighters = sorted(position.ring, key=lambda seat: seat not in ours)
    outside = [seat for seat in order if seat not in fighters]
    partners = product((n for n in outside if n in ours), (n for n in outside if n not in ours))
    tables = [(*fighters, *pair) for pair in partners]
    sizes, values = (each[np.array(tables)].transpose(1, 2, 0) for each in _dice(position))
    waits = np.array([[order.index(seat) for seat in table] for table in tables]).T
    return TeamBatch(sizes, values, waits[:2] < waits[2:])


def referee_worth(position: Position) -> float:
    """Return a number that only ranks the referee's moves, since a referee cannot win.

    It is highest after a punk on whoever has most dice, and otherwise if a punk is likely next.
    """
    totals, shown = totals_and_values(*(each[:, :, None] for each in _dice(position)))
    outside = [seat for seat in WRESTLERS if seat not in position.ring]
    may_punk = float((totals[REFEREE] & shown[outside]).any(0).mean())
    return 1 + (may_punk / 2 - 1 - sum(len(position.seats[n].dice) ** 2 for n in outside)) / 100


def _coming_wrestlers(position: Position) -> Sequence[int]:
    """Return the seats of both teams, starting with the next to move."""
    seat = position.to_act[0] if position.phase is Phase.ATTACK else position.initiative or 0
    form, order = format_of(position.rules), list[int]()
    while seat not in order:
        order.append(seat)
        seat = form.next_seat(position, seat)
    return [seat for seat in order if position.seats[seat].team is not None]


def _dice(position: Position) -> tuple[Array, Array]:
    """Return the sizes and the values of all dice, lost ones included, as [seat, die]."""
    most = max(len(seat.dice + seat.lost) for seat in position.seats)
    sizes, values = np.zeros((2, len(position.seats), most), int)
    for number, seat in enumerate(position.seats):
        dice = seat.dice + seat.lost
        sizes[number, : len(dice)] = [max(die.size, 1) for die in dice]
        shown = [die.value if die.value == UNROLLED else max(die.value, 1) for die in seat.dice]
        values[number, : len(dice)] = shown + [LOST] * len(seat.lost)
    return np.minimum(sizes, MAX_SIZE), np.minimum(values, MAX_SIZE)
