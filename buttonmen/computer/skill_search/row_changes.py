"""What an attack or a Teleport does to numbered rows, remembered for the length of one search."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from buttonmen import order
from buttonmen.actions import Attack, Teleport
from buttonmen.computer.skill_search import tally as costs
from buttonmen.computer.skill_search.face_table import FaceTable, NumberedRow
from buttonmen.computer.skill_search.move_effects import TELEPORT, Aftermath, Exchange, effects_of
from buttonmen.computer.skill_search.tally import Tally
from buttonmen.computer.skill_search.turn_context import ContextTable
from buttonmen.skills.value import VALUE

_BORROWING = frozenset(kind.name for kind in order.ATTACKS if kind.borrows)


class Change(NamedTuple):
    """One way that a move can go."""

    odds: float
    context: int
    gain: int  # in seat 0's lead
    in_first: Sequence[
        tuple[int, NumberedRow]
    ]  # each place, last first, and the faces that it gets
    in_second: Sequence[tuple[int, NumberedRow]]


class RowChanges:
    """Turns a move into an `Exchange`, and its effects into changes to the two rows."""

    def __init__(self, table: FaceTable, contexts: ContextTable, tally: Tally) -> None:
        self._table, self._contexts, self._tally = table, contexts, tally
        self._changes: dict[Hashable, list[Change]] = {}
        self._effects: dict[Exchange, list[tuple[float, Aftermath, list[NumberedRow]]]] = {}

    def of_attack(
        self,
        context: int,
        own: NumberedRow,
        theirs: NumberedRow,
        attack: Attack,
        ornery: Sequence[int],
    ) -> list[Change]:
        """Return the ways that an attack can go. `ornery` is where the mover has Ornery dice."""
        dice, blind, targets = self._table.dice, self._table.blind, attack.targets
        places = (*attack.attackers, *ornery)
        ours, others = [blind[own[at]] for at in places], [theirs[at] for at in targets]
        skills = "".join([dice[face].skills for face in ours])
        if VALUE.code not in skills and attack.kind not in _BORROWING:
            others = [blind[face] for face in others]
        if attack.fire:
            # A die that keeps its value gets whatever help the others have no room for.
            if any(order.REROLL.stays(dice[face]) for face in ours):
                ours = [own[at] for at in places]
            places, ours = (*places, *attack.fire), [*ours, *[own[at] for at in attack.fire]]
        named = (*attack.fire.values(), *attack.turbo.items())
        key = (context, attack.kind, attack.attackers, places, targets, named, *ours, *others)
        changes = self._changes.get(key)
        if changes is None:
            rows = dict(zip(places, ours, strict=True)), dict(zip(targets, others, strict=True))
            changes = self._changes[key] = self._work_out(context, attack, *rows)
        return changes

    def of_teleport(
        self, context: int, own: NumberedRow, theirs: NumberedRow, move: Teleport
    ) -> list[Change]:
        """Return the ways that a Teleport can go."""
        given, taken = own[move.die], self._table.blind[theirs[move.target]]
        key = (context, move, given, taken)
        if key not in self._changes:
            swap = Attack((move.die,), (move.target,), TELEPORT)
            rows = {move.die: given}, {move.target: taken}
            self._changes[key] = self._work_out(context, swap, *rows)
        return self._changes[key]

    def _work_out(
        self, context: int, attack: Attack, own: Mapping[int, int], theirs: Mapping[int, int]
    ) -> list[Change]:
        """Return the ways that a move can go, given the faces that take part, by place."""
        assert attack.kind
        dice, ours, others = self._table.dice, sorted(own), sorted(theirs)
        exchange = Exchange(
            attack.kind,
            tuple([dice[own[at]] for at in ours]),
            tuple([dice[theirs[at]] for at in others]),
            tuple(map(ours.index, attack.attackers)),
            tuple(map(others.index, attack.targets)),
            tuple([(ours.index(at), value) for at, value in attack.fire.items()]),
            tuple([(ours.index(at), size) for at, size in attack.turbo.items() if at in own]),
            self._contexts[context].is_loss_scoreless,
        )
        changes = []
        for odds, aftermath, becomes in self._numbered_effects(exchange):
            in_own = list(zip(ours, becomes, strict=False))[::-1]
            in_theirs = list(zip(others, becomes[len(ours) :], strict=True))[::-1]
            gain = aftermath.gain * self._table.is_scored
            following = self._contexts.after_turn(context, attack.kind, aftermath._replace(gain=0))
            if self._contexts[context].mover:
                changes.append(Change(odds, following, -gain, in_theirs, in_own))
            else:
                changes.append(Change(odds, following, gain, in_own, in_theirs))
        self._tally.work += costs.STATE_COST * (4 + len(changes))
        return changes

    def _numbered_effects(
        self, exchange: Exchange
    ) -> list[tuple[float, Aftermath, list[NumberedRow]]]:
        """Return the exchange's effects, and count their work as if no search had met them yet."""
        if exchange not in self._effects:
            table, known = self._table, len(self._table.faces)
            effects, effort, is_exact = effects_of(exchange)
            self._effects[exchange] = [
                (odds, aftermath, [*map(table.row, dice)]) for odds, aftermath, dice in effects
            ]
            self._tally.is_whole &= is_exact
            self._tally.work += costs.TRY_COST * effort + costs.FACE_COST * sum(table.ways[known:])
        return self._effects[exchange]
