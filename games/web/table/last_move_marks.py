"""What the last move did, marked on the dice themselves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.functional import cached_property

from buttonmen import Attack, events, storage
from buttonmen.dice import Die, DieRecipe
from games.models import Move


class DieSlot(NamedTuple):
    """One place in a row of dice."""

    die: Die | DieRecipe
    place: str = ""  # as the form names it; empty for a die that has just been taken
    target: str = ""  # the same, as an opponent's form names it
    rolled: bool = False
    note: str = ""


class LastMoveMarks:
    def __init__(self, newest_first: Iterable[Move] = ()) -> None:
        self._moves = newest_first

    @cached_property
    def _move(self) -> Move | None:
        """A pass changes no die, so it leaves the marks of the move before."""
        return next((move for move in self._moves if not _is_pass(move.events)), None)

    @cached_property
    def _events(self) -> Sequence[events.Event]:
        return _events_still_visible(self._move.events) if self._move else ()

    @property
    def version(self) -> int | None:
        return self._move.version if self._move else None

    def spots(self, seat: int, dice: Sequence[Die | DieRecipe], whose: str) -> list[DieSlot]:
        """The seat's dice, with those that it has just lost put back where they lay."""
        is_dealt = any(isinstance(event, events.RoundBegan) for event in self._events)
        row = [DieSlot(die, str(at), f"{whose}{at}", is_dealt) for at, die in enumerate(dice)]
        for place, die in self._fallen(seat):
            row.insert(place, DieSlot(die, note="Taken"))
        for die, rolled, note in self._changes(seat):
            # Of two dice that now look alike, it was the one that took part.
            if alike := [at for at, spot in enumerate(row) if spot.die == die and not spot.note]:
                at = min(alike, key=lambda at: at not in self._places(seat))
                row[at] = row[at]._replace(rolled=rolled, note=note)
        return row

    def captures(self, seat: int) -> int:
        """How many of the seat's captured dice are new."""
        hits = (event for event in self._events if isinstance(event, events.Attacked))
        return next((len(self._fallen(hit.defender)) for hit in hits if hit.seat == seat), 0)

    def _changes(self, seat: int) -> Iterable[tuple[Die, bool, str]]:
        for event in self._events:
            match event:
                case events.Rerolled(owner, die, was) if owner == seat:
                    yield die, True, "New" if was is None else f"Was {was}"
                case events.Regained(owner, die) if owner == seat:
                    yield die, True, "Back"
                case events.Stayed(owner, die) if owner == seat:
                    yield die, False, "Stayed"

    def _fallen(self, seat: int) -> list[tuple[int, Die]]:
        tripped = any(isinstance(e, events.Tripped) and e.captured for e in self._events)
        hits = [event for event in self._events if isinstance(event, events.Attacked)]
        taken = [hit for hit in hits if hit.defender == seat and (hit.sure or tripped)]
        dice = [die for hit in taken for die in hit.targets]
        return sorted(zip(self._places(seat), dice, strict=False), key=lambda each: each[0])

    def _places(self, seat: int) -> list[int]:
        """Where the seat's dice in the attack lay, in the order that its events tell of them."""
        hit = next((event for event in self._events if isinstance(event, events.Attacked)), None)
        if hit is None or self._move is None:
            return []
        attack = storage.load(self._move.stored_action, Attack)
        if seat == hit.seat:
            return sorted(attack.attackers)
        if len(attack.attackers) == len(attack.targets):
            return [at for _, at in sorted(zip(attack.attackers, attack.targets, strict=True))]
        return sorted(attack.targets)


def _is_pass(happened: Sequence[events.Event]) -> bool:
    return all(isinstance(event, events.Passed) for event in happened)


def _events_still_visible(happened: Sequence[events.Event]) -> Sequence[events.Event]:
    """The end of a round sweeps the dice away, unless it is the end of the game too."""
    ends = [at for at, event in enumerate(happened) if isinstance(event, events.RoundEnded)]
    if not ends or isinstance(happened[-1], events.GameEnded):
        return happened
    return happened[ends[-1] + 1 :]
