"""Every way to use dice on a turn, for the page to light up. The page knows no rules."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from buttonmen import Attack, Teleport
from buttonmen.attacks.bout import Bout
from buttonmen.attacks.judge import blow_of, helps_that_work, kinds_meant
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
    helps: Sequence[int] = (0,)  # the amounts of Fire help with which it is legal, ascending


def button_for(turn: Turn, other: int) -> str:
    """Return the name of the button that sends an attack on this seat."""
    if other in turn.rights.punk:
        return "punk"
    return "partner" if turn.position.seats[other].team == turn.own.team else "attack"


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

    for other in turn.rights.tag:
        for tag in turn.tags(other):
            yield way("tag", "Tag", tag.attackers, other, (tag.target,))
    for other, bout in turn.bouts.items():
        move = button_for(turn, other)
        for attack in bout.attacks(bout.kinds()):
            found = way(move, attack.kind or "", attack.attackers, other, attack.targets)
            yield found._replace(helps=_helps(bout, attack)) if bout.donors else found
    for swap in turn.other_moves(compelled=True):
        if isinstance(swap, Teleport):
            yield way("teleport", "Teleport", (swap.die,), swap.defender, (swap.target,))


def _helps(bout: Bout, attack: Attack) -> list[int]:
    blow = blow_of(bout, attack)
    (kind,) = kinds_meant(blow)
    return helps_that_work(bout, kind, blow)
