"""The properties that a die has because of the last move, or of an attack that awaits Fire.

The rules keep no such thing, so they are read from that move's events.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from buttonmen import Attack, Die, Position, events

# Properties by seat, row ("dice", "captured" or "spent") and place in that row.
DieProperties = defaultdict[tuple[int, str, int], list[str]]

_CHANGES = {
    "Mighty": "HasJustGrown",
    "Weak": "HasJustShrunk",
    "Berserk": "HasJustSplit",
    "Radioactive": "HasJustSplit",
    "Morphing": "HasJustMorphed",
    "Doppelganger": "HasJustMorphed",
    "Turbo": "HasJustTurboed",
    "Mood": "HasJustBeenMoody",
    "Mad": "HasJustBeenMoody",
}
_REROLLS = {"Ornery": "HasJustRerolledOrnery", "Rage": "IsRageTargetReplacement"}
_ATTACKS = {"Trip": "JustPerformedTripAttack", "Berserk": "JustPerformedBerserkAttack"}


def for_position(
    view: Position | None, last: Sequence[events.Event], declared: Attack | None
) -> DieProperties:
    marks: DieProperties = defaultdict(list)
    if view is None or not view.phase.is_rolled:
        return marks
    if not any(isinstance(event, events.RoundBegan) for event in last):
        _mark_removed_dice(marks, view, last)
        for trail in _track_dice(last):
            trail.mark(marks, view)
    if declared:
        seat = view.to_act[0]
        for place in declared.attackers:
            marks[seat, "dice", place].append("IsAttacker")
        for place in declared.targets:
            marks[1 - seat, "dice", place].append("IsAttackTarget")
    return marks


def _mark_removed_dice(marks: DieProperties, view: Position, last: Sequence[events.Event]) -> None:
    """Dice that have just left the table are at the end of their new row."""
    for event in last:
        match event:
            case events.Attacked(seat, targets=targets, sure=True):
                row, count, name = "captured", len(targets), "WasJustCaptured"
            case events.Tripped(seat, captured=True):
                row, count, name = "captured", 1, "WasJustCaptured"
            case events.Changed(seat, after=()):
                row, count, name = "spent", 1, "IsAttacker"
            case _:
                continue
        length = len(getattr(view.seats[seat], row))
        for place in range(length - count, length):
            marks[seat, row, place].append(name)


class _TrackedDie:
    """One die, followed through a move. Events name a die only by what it is."""

    def __init__(self, seat: int, die: Die, names: Iterable[str | None] = ()) -> None:
        self.seat, self.die, self.names = seat, die, list(names)

    def mark(self, marks: DieProperties, view: Position) -> None:
        dice = enumerate(view.seats[self.seat].dice)
        keys = ((self.seat, "dice", place) for place, die in dice if die == self.die)
        if key := next((key for key in keys if not marks[key]), None):
            marks[key] += dict.fromkeys(filter(None, self.names))


def _track_dice(last: Sequence[events.Event]) -> list[_TrackedDie]:
    trails: list[_TrackedDie] = []

    def pick_up(seat: int, die: Die, value: int | None) -> list[str | None]:
        """End the trail of the die that showed this value, or any, and give its properties."""
        for trail in trails:
            shown = trail.die.value if value is None else value
            if (trail.seat, trail.die) == (seat, replace(die, value=shown)):
                trails.remove(trail)
                return trail.names
        return []

    for event in last:
        match event:
            case events.Attacked(seat, kind=kind, attackers=[die]) if kind in _ATTACKS:
                trails.append(_TrackedDie(seat, die, [_ATTACKS[kind]]))
            case events.Tripped(seat, die, captured=False):
                names = [*pick_up(seat, die, die.value), "JustPerformedUnsuccessfulAttack"]
                trails.append(_TrackedDie(seat, die, names))
            case events.Changed(seat, before, after, skill):
                is_resized = skill != "Berserk" or after[0].sides != before.sides
                names = [*pick_up(seat, before, before.value), _CHANGES.get(skill)]
                trails += [
                    _TrackedDie(seat, die, names if is_resized else names[:-1]) for die in after
                ]
            case events.Rerolled(seat, die, was, skill):
                names = [] if skill == "Rage" else pick_up(seat, die, was)
                trails.append(_TrackedDie(seat, die, [*names, _REROLLS.get(skill)]))
    return trails
