"""Replaying a record by today's rules, to check that its events and positions follow its seed."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from buttonmen.dice import Die
from buttonmen.events import Event, Rerolled, RoundEnded
from buttonmen.game import Outcome, apply, start
from buttonmen.narration import narrate
from buttonmen.narration.dice import shape_name
from buttonmen.position import Position
from buttonmen.randomness import DrawReason, SealedChance
from buttonmen.records.findings import Finding, draw_name, mismatch, rules_differ
from buttonmen.records.record import Move, Record, rolls

_SPARE_DRAWS = 1000


class _BoundedChance(SealedChance):
    """Limits the draws of a move, as an edited position can make a Wildcard draw for ever."""

    def __init__(self, seed: str, move: Move) -> None:
        super().__init__(seed, move.number)
        self._most = len(move.draws) + _SPARE_DRAWS

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        if len(self.draws) == self._most:
            raise RuntimeError("The move does not end.")
        return super().pick(options, why)


class _Difference(NamedTuple):
    owner: object  # of the field that differs, as today's rules have it
    field: str
    recorded: object
    due: object


def check_by_replay(record: Record, seed: str) -> Iterator[Finding]:
    """Yield a finding for each move whose replay differs from the record.

    After such a move, the next may follow from either the recorded or the replayed position. So one
    edit, or one old ruling, is one finding and does not spoil the rest of the game.
    """
    befores: list[Position | None] = [None]
    for move in record.moves:
        tries = [_check_move(record, seed, move, before) for before in befores]
        befores = [move.position]
        finding, due = tries[0]
        if finding and all(found for found, _ in tries):
            yield finding
            if due:
                befores.append(due)


def _check_move(
    record: Record, seed: str, move: Move, before: Position | None
) -> tuple[Finding | None, Position | None]:
    """Replay the move from `before`. Return any finding, and the position that it led to."""
    chance = _BoundedChance(seed, move)
    try:
        position, events = _play(record, move, before, chance)
        if not _lists_scored_dice(move.events):
            events = tuple(map(_without_scored_dice, events))
        due = replace(move, draws=rolls(chance.draws), events=events, position=position)
        names = [seat.player for seat in record.seats]
        return None if move == due else _compare(move, due, names), position
    except ValueError as refusal:
        return rules_differ(move.number, f'they refuse it. "{refusal}"'), None
    except Exception:  # an edited position can break any assumption that the rules make
        return rules_differ(move.number, "they cannot play it from the position before."), None


def _lists_scored_dice(events: Sequence[Event]) -> bool:
    """Return True if a round's end lists its dice, which in older records none does."""
    return any(isinstance(event, RoundEnded) and event.kept for event in events)


def _without_scored_dice(event: Event) -> Event:
    return replace(event, kept=(), captured=()) if isinstance(event, RoundEnded) else event


def _play(record: Record, move: Move, before: Position | None, chance: SealedChance) -> Outcome:
    """Apply the recorded move to `before` or, for the first entry, start the game."""
    if before and move.seat is not None and move.action:
        return apply(before, move.seat, move.action, chance)
    # Random buttons come first. They are drawn from the site's own list, which no rule knows.
    for draw in move.draws[: sum(len(seat.buttons) for seat in record.seats if seat.random)]:
        chance.pick(range(draw.among), DrawReason.RECIPE)
    return start([seat.buttons for seat in record.seats], chance, record.rules)


def _compare(move: Move, due: Move, names: list[str]) -> Finding:
    """Return a finding that says how the recorded move differs from its replay, `due`."""
    events = _first_different_events(move.events, due.events)
    if move.draws != due.draws and not events and move.position == due.position:
        return _draws_mismatch(move, due)
    differences = list(_differences(*(events or (move.position, due.position))))
    if move.draws == due.draws and all(map(_is_roll_difference, differences)):
        return _roll_mismatch(move.number, "events" if events else "position", differences[0])
    if not events:
        return rules_differ(move.number, f'they leave another position ("{differences[0].field}").')
    if (event := events[1]) is None:
        return rules_differ(move.number, "the record has more events than they give.")
    return rules_differ(move.number, f'the record lacks "{narrate(event, names)}"')


def _first_different_events(
    recorded: tuple[Event, ...], due: tuple[Event, ...]
) -> tuple[Event | None, Event | None] | None:
    """Return the first pair of events that differ. Later ones may differ only because these do."""
    return next(((one, other) for one, other in zip_longest(recorded, due) if one != other), None)


def _draws_mismatch(move: Move, due: Move) -> Finding:
    """Return a finding for the first listed roll that differs from the replay's."""
    pairs = enumerate(zip_longest(move.draws, due.draws), 1)
    place, (listed, made) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
    if listed is None:
        fault = "is missing from its list of rolls"
    elif made is None:
        fault = "is listed, but was never made"
    else:
        fault = "is not the roll that was made"
    which = f"Move {move.number}, roll {place} ({draw_name(listed or made)})"
    return mismatch(move.number, f"{which} {fault}.")


def _is_roll_difference(difference: _Difference) -> bool:
    """Return True if the difference is only in the value that a die shows or showed."""
    return (type(difference.owner), difference.field) in ((Die, "value"), (Rerolled, "was"))


def _roll_mismatch(number: int, where: str, difference: _Difference) -> Finding:
    """Return a finding that a die shows another value than the seed gives it."""
    owner, _, recorded, due = difference
    die = owner.die if isinstance(owner, Rerolled) else owner
    assert isinstance(die, Die)
    text = f"Move {number} has a {shape_name(die)} showing {recorded} in its {where}"
    return mismatch(number, f"{text}, but the seed's rolls make it {due}.")


def _differences(
    recorded: object, due: object, owner: object = None, field: str = ""
) -> Iterator[_Difference]:
    """Yield each innermost field in which two structures differ."""
    if recorded == due:
        return
    if isinstance(due, Struct) and type(recorded) is type(due):
        for name in due.__struct_fields__:
            yield from _differences(getattr(recorded, name), getattr(due, name), due, name)
    elif isinstance(due, tuple) and isinstance(recorded, tuple) and len(recorded) == len(due):
        for one, other in zip(recorded, due, strict=True):
            yield from _differences(one, other, owner, field)
    else:
        yield _Difference(owner, field, recorded, due)
