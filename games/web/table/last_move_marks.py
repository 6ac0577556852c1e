"""Marks on the dice that show what the last move did: captured, rerolled or regained."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.functional import cached_property

from buttonmen import Attack, events, storage
from buttonmen.attack_results import captured_targets, target_results
from buttonmen.dice import Die, DieRecipe
from buttonmen.icons import tm
from buttonmen.skills.dodge import DODGE
from buttonmen.skills.rebound import REBOUND
from games.models import Move
from games.web.table.counted_labels import CountedLabel


class DieSlot(NamedTuple):
    """One die in a drawn row, with its form values and its note about the last move."""

    die: Die | DieRecipe
    place: str = ""  # as the form names it; empty for a die that has just been taken
    target: str = ""  # the same, as an opponent's form names it
    rolled: bool = False
    note: str = ""
    counted: CountedLabel | None = None


class LastMoveMarks:
    """The effects of the newest move that changed a die."""

    def __init__(self, newest_first: Iterable[Move] = ()) -> None:
        self._moves = newest_first

    @cached_property
    def _move(self) -> Move | None:
        """Return the newest move that changed a die, which a pass does not."""
        return next((move for move in self._moves if not _moves_no_die(move.events)), None)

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
        for place, die, note in sorted(self._taken_from(seat), key=lambda each: each[0]):
            row.insert(place, DieSlot(die, note=note))
        for die, rolled, note in self._changes(seat):
            # If two dice now look alike, mark the one that took part in the attack.
            if alike := [at for at, slot in enumerate(row) if slot.die == die and not slot.note]:
                at = min(alike, key=lambda at: at not in self._attack_die_indexes(seat))
                row[at] = row[at]._replace(rolled=rolled, note=note)
        return row

    def captures(self, seat: int) -> int:
        """Return how many dice the last move added to the seat's captured dice."""
        is_attacker = self._attacked is not None and self._attacked.seat == seat
        others = sum(
            isinstance(event, events.AttackerCaptured | events.Stolen) and event.seat == seat
            for event in self._events
        )
        return others + (len(captured_targets(self._events)) if is_attacker else 0)

    @cached_property
    def _attacked(self) -> events.Attacked | None:
        return next((event for event in self._events if isinstance(event, events.Attacked)), None)

    def _changes(self, seat: int) -> Iterable[tuple[Die, bool, str]]:
        """Yield each of the seat's dice that needs a note, whether it rolled, and the note."""
        dodges = (event for event in self._events if isinstance(event, events.Dodged))
        escaped = [dodge.targets[at] for dodge in dodges for at in dodge.escaped]
        for event in self._events:
            match event:
                case events.Rerolled(_, die, _, skill) if (
                    skill in (DODGE.name, REBOUND.name) and die not in escaped
                ):
                    pass  # it was captured, and another die may look like it
                case events.Rerolled(owner, die, was) if owner == seat:
                    yield die, True, "New" if was is None else f"Was {was}"
                case events.Regained(owner, die) if owner == seat:
                    yield die, True, "Back"
                case events.Stayed(owner, die) if owner == seat:
                    yield die, False, "Stayed"

    def _taken_from(self, seat: int) -> Iterable[tuple[int, Die, str]]:
        """Yield each die that the seat has just lost to another, with its old place and a note."""
        if self._attacked and self._attacked.defender == seat:
            targets = target_results(self._events)
            for place, target in zip(self._attack_die_indexes(seat), targets, strict=True):
                if target.is_captured:
                    yield place, target.die, "Taken"
        for event in self._events:
            match event:
                case events.AttackerCaptured(_, owner, die, place) if owner == seat:
                    yield place, die, "Taken"
                case events.Stolen(_, owner, die) if owner == seat:
                    yield self._attack_die_indexes(seat)[0], die, "Stolen"

    def _attack_die_indexes(self, seat: int) -> list[int]:
        """Return the indexes of the seat's dice in the attack, in the order of its events."""
        if self._attacked is None or self._move is None:
            return []
        attack = storage.load(self._move.stored_action, Attack)
        if seat == self._attacked.seat:
            return sorted(attack.attackers)
        borrowed = {event.place for event in self._events if isinstance(event, events.Borrowed)}
        if len(attack.attackers) == len(attack.targets) and not borrowed:
            return [at for _, at in sorted(zip(attack.attackers, attack.targets, strict=True))]
        return sorted(set(attack.targets) - borrowed)


def _moves_no_die(move_events: Sequence[events.Event]) -> bool:
    idle = (events.Passed, events.Decided, events.ExtraTurn)
    return tm.is_declined(move_events) or all(isinstance(event, idle) for event in move_events)


def _events_still_visible(move_events: Sequence[events.Event]) -> Sequence[events.Event]:
    """Drop the events of a round that has ended, unless the game ended with it."""
    ends = [at for at, event in enumerate(move_events) if isinstance(event, events.RoundEnded)]
    if not ends or isinstance(move_events[-1], events.GameEnded):
        return move_events
    return move_events[ends[-1] + 1 :]
