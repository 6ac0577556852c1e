"""Work out dice's `properties`, such as "WasJustCaptured", for loadGameData.

The rules do not store them. They come from the last move's events, and from a pending Fire attack.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from buttonmen import Attack, Die, Position, events

# Properties by seat, row ("dice", "captured" or "spent") and index in that row.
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
    """Return each die's properties, given the last move's events and any pending attack."""
    properties: DieProperties = defaultdict(list)
    if view is None or not view.phase.is_rolled:
        return properties
    if not any(isinstance(event, events.RoundBegan) for event in last):
        _mark_removed_dice(properties, view, last)
        for tracked in _track_dice(last):
            tracked.mark(properties, view)
    if declared:
        seat = view.to_act[0]
        for place in declared.attackers:
            properties[seat, "dice", place].append("IsAttacker")
        for place in declared.targets:
            properties[1 - seat, "dice", place].append("IsAttackTarget")
    return properties


def _mark_removed_dice(
    properties: DieProperties, view: Position, last: Sequence[events.Event]
) -> None:
    """Mark the dice that were just captured or put out of play. They are last in their row."""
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
            properties[seat, row, place].append(name)


class _TrackedDie:
    """One die followed through a move's events, which identify dice only by their state."""

    def __init__(self, seat: int, die: Die, names: Iterable[str | None] = ()) -> None:
        self.seat, self.die, self.names = seat, die, list(names)

    def mark(self, properties: DieProperties, view: Position) -> None:
        """Give this die's properties to the first matching die that has none yet."""
        dice = enumerate(view.seats[self.seat].dice)
        keys = ((self.seat, "dice", place) for place, die in dice if die == self.die)
        if key := next((key for key in keys if not properties[key]), None):
            properties[key] += dict.fromkeys(filter(None, self.names))


def _track_dice(last: Sequence[events.Event]) -> list[_TrackedDie]:
    """Return each die that the events changed, in its final state and with its properties."""
    tracked_dice: list[_TrackedDie] = []

    def pop_tracked(seat: int, die: Die, value: int | None) -> list[str | None]:
        """Stop tracking the die that showed `value` (None for any), and return its properties."""
        for tracked in tracked_dice:
            shown = tracked.die.value if value is None else value
            if (tracked.seat, tracked.die) == (seat, replace(die, value=shown)):
                tracked_dice.remove(tracked)
                return tracked.names
        return []

    for event in last:
        match event:
            case events.Attacked(seat, kind=kind, attackers=[die]) if kind in _ATTACKS:
                tracked_dice.append(_TrackedDie(seat, die, [_ATTACKS[kind]]))
            case events.Tripped(seat, die, captured=False):
                names = [*pop_tracked(seat, die, die.value), "JustPerformedUnsuccessfulAttack"]
                tracked_dice.append(_TrackedDie(seat, die, names))
            case events.Changed(seat, before, after, skill):
                is_resized = skill != "Berserk" or after[0].sides != before.sides
                names = [*pop_tracked(seat, before, before.value), _CHANGES.get(skill)]
                tracked_dice += [
                    _TrackedDie(seat, die, names if is_resized else names[:-1]) for die in after
                ]
            case events.Rerolled(seat, die, was, skill):
                names = [] if skill == "Rage" else pop_tracked(seat, die, was)
                tracked_dice.append(_TrackedDie(seat, die, [*names, _REROLLS.get(skill)]))
    return tracked_dice
