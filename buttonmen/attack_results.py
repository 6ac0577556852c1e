"""Reading from a move's events which of its targets were captured."""

from collections.abc import Sequence
from typing import NamedTuple

from buttonmen.dice import Die
from buttonmen.events import Attacked, Dodged, Event, Tripped


class TargetResult(NamedTuple):
    """One target of an attack, as it was before the attack."""

    die: Die
    is_captured: bool


def target_results(move: Sequence[Event]) -> list[TargetResult]:
    """Return each target of the move's attack, in the order that the events name them."""
    targets: list[Die] = []
    captured: list[bool] = []
    for event in move:
        match event:
            case Attacked():
                targets += event.targets
                captured += [event.sure] * len(event.targets)
            case Tripped() if not targets:  # an earlier move began it, and a question came between
                targets, captured = [event.target], [event.captured]
            case Tripped():
                captured[-1] = event.captured
            case Dodged():
                count = len(event.targets)
                captured[-count:] = [at not in event.escaped for at in range(count)]
    return list(map(TargetResult, targets, captured))


def captured_targets(move: Sequence[Event]) -> tuple[Die, ...]:
    """Return the targets that the move's attack captured."""
    return tuple(target.die for target in target_results(move) if target.is_captured)
