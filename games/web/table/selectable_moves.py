"""The legal moves made by selecting dice, listed so that `table.js` needs to know no rules."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from buttonmen import Attack, Teleport
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.validation import candidate_kinds, legal_help_amounts, proposed_attack
from buttonmen.phases.turns import Turn

# Past either limit no dice are highlighted, as a partial list would mislead. Attacks still work.
MAX_SELECTABLE_MOVES = 500
MAX_DICE_PER_SEAT = 12  # in one row


class SelectableMove(NamedTuple):
    """One legal move, with its dice given as the form's checkbox values."""

    move: str  # the submit button that sends it
    kind: str
    attackers: list[str]
    targets: list[str]
    fire_amounts: Sequence[int] = (0,)  # those with which it is legal, ascending


def submit_button_for(turn: Turn, other: int) -> str:
    """Return the name of the submit button that sends an attack on this seat."""
    if other in turn.rights.punk:
        return "punk"
    return "partner" if turn.position.seats[other].team == turn.own.team else "attack"


def selectable_moves(turn: Turn) -> list[SelectableMove] | None:
    """Return every legal attack, tag and Teleport, or None if there are too many to list."""
    if any(len(seat.dice) > MAX_DICE_PER_SEAT for seat in turn.position.seats):
        return None
    found = list(islice(_generate_moves(turn), MAX_SELECTABLE_MOVES + 1))
    return found if len(found) <= MAX_SELECTABLE_MOVES else None


def _generate_moves(turn: Turn) -> Iterator[SelectableMove]:
    def selectable(
        move: str, kind: str, own: tuple[int, ...], seat: int | None, theirs: tuple[int, ...]
    ) -> SelectableMove:
        seat_prefix = f"{seat}:" if len(turn.position.seats) > 2 else ""
        return SelectableMove(
            move, kind, list(map(str, own)), [f"{seat_prefix}{place}" for place in theirs]
        )

    for other in turn.rights.tag:
        for tag in turn.tags(other):
            yield selectable("tag", "Tag", tag.attackers, other, (tag.target,))
    for other, bout in turn.finders.items():
        move = submit_button_for(turn, other)
        for attack in bout.attacks(bout.kinds()):
            found = selectable(move, attack.kind or "", attack.attackers, other, attack.targets)
            yield (
                found._replace(fire_amounts=_legal_fire_amounts(bout, attack))
                if bout.donors
                else found
            )
    for swap in turn.other_moves(compelled=True):
        if isinstance(swap, Teleport):
            yield selectable("teleport", "Teleport", (swap.die,), swap.defender, (swap.target,))


def _legal_fire_amounts(bout: AttackFinder, attack: Attack) -> list[int]:
    """Return the amounts of help from Fire dice with which the attack is legal."""
    blow = proposed_attack(bout, attack)
    (kind,) = candidate_kinds(blow)
    return legal_help_amounts(bout, kind, blow)
