"""Marks on the dice that show what the last move did: captured, rerolled or regained."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.functional import cached_property

from buttonmen import Attack, events, storage
from buttonmen.dice import Die, DieRecipe
from games.models import Move


class DieSlot(NamedTuple):
    """One die in a drawn row, with its form values and its note about the last move."""

    die: Die | DieRecipe
    place: str = ""  # as the form names it; empty for a die that has just been taken
    target: str = ""  # the same, as an opponent's form names it
    rolled: bool = False
    note: str = ""


class LastMoveMarks:
    """The effects of the newest move that was not a pass."""

    def __init__(self, newest_first: Iterable[Move] = ()) -> None:
        self._moves = newest_first

    @cached_property
    def _move(self) -> Move | None:
        """Return the newest move that was not a pass, since a pass changes no die."""
        return next((move for move in self._moves if not _is_pass(move.events)), None)

    @cached_property
    def _events(self) -> Sequence[events.Event]:
        return _events_still_visible(self._move.events) if self._move else ()

    @property
    def version(self) -> int | None:
        return self._move.version if self._move else None

    def die_slots(
        self, seat: int, dice: Sequence[Die | DieRecipe], seat_prefix: str
    ) -> list[DieSlot]:
        """Return the seat's dice with their marks, and those just captured in their old places."""
        is_new_round = any(isinstance(event, events.RoundBegan) for event in self._events)
        row = [
            DieSlot(die, str(at), f"{seat_prefix}{at}", is_new_round) for at, die in enumerate(dice)
        ]
        for place, die in self._captured_from(seat):
            row.insert(place, DieSlot(die, note="Taken"))
        for die, rolled, note in self._changes(seat):
            # If two dice now look alike, mark the one that took part in the attack.
            if alike := [at for at, slot in enumerate(row) if slot.die == die and not slot.note]:
                at = min(alike, key=lambda at: at not in self._attack_die_indexes(seat))
                row[at] = row[at]._replace(rolled=rolled, note=note)
        return row

    def captures(self, seat: int) -> int:
        """Return how many dice the seat captured in the last move."""
        attacks = (event for event in self._events if isinstance(event, events.Attacked))
        return next(
            (
                len(self._captured_from(attacked.defender))
                for attacked in attacks
                if attacked.seat == seat
            ),
            0,
        )

    def _changes(self, seat: int) -> Iterable[tuple[Die, bool, str]]:
        """Yield each of the seat's dice that needs a note, whether it rolled, and the note."""
        for event in self._events:
            match event:
                case events.Rerolled(owner, die, was) if owner == seat:
                    yield die, True, "New" if was is None else f"Was {was}"
                case events.Regained(owner, die) if owner == seat:
                    yield die, True, "Back"
                case events.Stayed(owner, die) if owner == seat:
                    yield die, False, "Stayed"

    def _captured_from(self, seat: int) -> list[tuple[int, Die]]:
        """Return the dice just captured from the seat, each with its old place."""
        tripped = any(isinstance(e, events.Tripped) and e.captured for e in self._events)
        attacks = [event for event in self._events if isinstance(event, events.Attacked)]
        taken = [
            attacked
            for attacked in attacks
            if attacked.defender == seat and (attacked.sure or tripped)
        ]
        dice = [die for attacked in taken for die in attacked.targets]
        return sorted(
            zip(self._attack_die_indexes(seat), dice, strict=False), key=lambda each: each[0]
        )

    def _attack_die_indexes(self, seat: int) -> list[int]:
        """Return the indexes of the seat's dice in the attack, in the order of its events."""
        attacked = next(
            (event for event in self._events if isinstance(event, events.Attacked)), None
        )
        if attacked is None or self._move is None:
            return []
        attack = storage.load(self._move.stored_action, Attack)
        if seat == attacked.seat:
            return sorted(attack.attackers)
        if len(attack.attackers) == len(attack.targets):
            return [at for _, at in sorted(zip(attack.attackers, attack.targets, strict=True))]
        return sorted(attack.targets)


def _is_pass(move_events: Sequence[events.Event]) -> bool:
    return all(isinstance(event, events.Passed) for event in move_events)


def _events_still_visible(move_events: Sequence[events.Event]) -> Sequence[events.Event]:
    """Drop the events of a round that has ended, unless the game ended with it."""
    ends = [at for at, event in enumerate(move_events) if isinstance(event, events.RoundEnded)]
    if not ends or isinstance(move_events[-1], events.GameEnded):
        return move_events
    return move_events[ends[-1] + 1 :]
