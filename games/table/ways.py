"""Every way to use dice on a turn, for the page to light up. The page knows no rules."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from buttonmen import Teleport
from buttonmen.phases.turns import Turn

# Past either of these nothing lights up, as half a list would mislead. Attacks work as ever.
MOST_WAYS = 500
MOST_DICE = 12  # in one row


class Way(NamedTuple):
    """With the dice named as the form names them."""

    move: str  # the button that sends it
    kind: str
    attackers: list[str]
    targets: list[str]


def ways(turn: Turn) -> list[Way] | None:
    if any(len(seat.dice) > MOST_DICE for seat in turn.position.seats):
        return None
    found = list(islice(_ways(turn), MOST_WAYS + 1))
    return found if len(found) <= MOST_WAYS else None


def _ways(turn: Turn) -> Iterator[Way]:
    def way(
        move: str, kind: str, own: tuple[int, ...], seat: int | None, theirs: tuple[int, ...]
    ) -> Way:
        whose = f"{seat}:" if len(turn.position.seats) > 2 else ""
        return Way(move, kind, list(map(str, own)), [f"{whose}{place}" for place in theirs])

    for other, bout in turn.bouts.items():
        move = "punk" if other in turn.rights.punk else "attack"
        for attack in bout.attacks(bout.kinds()):
            yield way(move, attack.kind or "", attack.attackers, other, attack.targets)
    for other in turn.rights.tag:
        for tag in turn.tags(other):
            yield way("tag", "Tag", tag.attackers, other, (tag.target,))
    for swap in turn.other_moves(compelled=True):
        if isinstance(swap, Teleport):
            yield way("teleport", "Teleport", (swap.die,), swap.defender, (swap.target,))
