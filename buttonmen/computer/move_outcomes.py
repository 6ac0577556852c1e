"""Playing a move by the full rules, and simplifying the resulting positions for the search."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen.actions import Action
from buttonmen.computer import team_play
from buttonmen.computer.die_tables import SLOTS, UNROLLED
from buttonmen.computer.skill_search.outcomes import SampledBranch
from buttonmen.computer.skill_search.turn_context import bare_seat
from buttonmen.dice import Row
from buttonmen.die_properties import captured_score, kept_score
from buttonmen.events import Event, Regained, Rerolled, RoundEnded, Tripped
from buttonmen.formats import format_of
from buttonmen.phases import initiative, mid_round, resuming
from buttonmen.phases.turns import Turn
from buttonmen.position import Phase, Position, Seat
from buttonmen.randomness import DrawReason
from buttonmen.skills.chaotic import CHAOTIC
from buttonmen.skills.dodge import DODGE
from buttonmen.skills.rebound import REBOUND
from buttonmen.skills.time_and_space import TIME_AND_SPACE
from buttonmen.skills.value import VALUE

# Outside the ring in Chaos, in units of the chance to win the round.
OUTSIDE_DIE_VALUE = 0.02  # what each such die is taken to be worth
OUTSIDE_RING_VALUE = (
    0.4  # with nobody of one's own in the ring, so that it steps in on better odds than this
)


class SimplePosition(NamedTuple):
    """Two rows of dice that face each other, from the side that is to move."""

    mover: Row
    other: Row
    banked: int | None  # the mover's lead in captured dice; None where the last die standing wins
    passes: int
    is_ours: bool  # the mover is, or is on the team of, the seat that is thinking
    seats: tuple[Seat, Seat] = (Seat(None, 0), Seat(None, 1))  # the two, for their specials


class MoveOutcome(NamedTuple):
    """One result of a move.

    It is worth `settled`, plus `weight` times the chance of winning `remaining` if there is one.
    """

    settled: float
    remaining: SimplePosition | None = None
    weight: float = 1


def move_outcomes(position: Position, seat: int, action: Action, tries: int) -> list[MoveOutcome]:
    """Return equally likely outcomes of the move.

    If only plain rerolls are in doubt, return one outcome with those dice unrolled.
    """
    chance = SampledBranch(0, tries)
    after, log = _play(position, seat, action, chance)
    rolls_matter = position.phase is not Phase.ATTACK or any(map(depends_on_roll, log))
    is_sure = not chance.whys or (not rolls_matter and DrawReason.SIZE not in chance.whys)
    others = (SampledBranch(number, tries) for number in range(1, 1 if is_sure else tries))
    played = [(after, log), *(_play(position, seat, action, each) for each in others)]
    return [
        outcome_of(after if rolls_matter else with_rerolls_undone(after, log), seat, log)
        for after, log in played
    ]


def _play(
    position: Position, seat: int, action: Action, chance: SampledBranch
) -> tuple[Position, list[Event]]:
    """Play the move as `apply` does, but without going on to the next round."""
    log: list[Event] = []
    if position.phase is Phase.MID_ROUND:
        return mid_round.unpaused(resuming.answer(position, seat, action, chance, log)), log
    if position.phase is Phase.INITIATIVE:
        return initiative.act(position, seat, action, chance, log), log
    return Turn(position, seat).take(action, chance, log), log


def depends_on_roll(event: Event) -> bool:
    """Return True if the event's roll decides more than the die's next value."""
    if isinstance(event, Rerolled) and event.skill in (DODGE.name, REBOUND.name):
        return True
    return isinstance(event, Tripped) or (
        isinstance(event, Rerolled)
        and any(skill.on(event.die) for skill in (TIME_AND_SPACE, VALUE, CHAOTIC))
    )


def with_rerolls_undone(position: Position, log: Sequence[Event]) -> Position:
    """Return the position with each die that the log rerolled or regained marked as unrolled."""
    for event in log:
        if isinstance(event, Rerolled | Regained):
            dice = list(position.seats[event.seat].dice)
            # The mover's dice have stopped being dizzy since they rolled.
            die = event.die if event.die in dice else replace(event.die, dizzy=False)
            if die in dice:
                dice[dice.index(die)] = replace(die, value=UNROLLED)
                position = position.with_dice(event.seat, tuple(dice))
    return position


def outcome_of(position: Position, seat: int, log: Sequence[Event] = ()) -> MoveOutcome:
    """Return the seat's outcome for a position in mid-round, or just past the end of a round."""
    team = position.seats[seat].team
    friends = position.members(team)
    for event in log:
        if isinstance(event, RoundEnded):
            return MoveOutcome(float(seat in event.winners) if event.winners else 0.5)
    if position.initiative is None:  # the opening rolls tied, or another question comes first
        return MoveOutcome(0.5)
    if team is None:
        return MoveOutcome(team_play.referee_worth(position))
    if team_play.has_teams(position):
        base, weight = team_play.team_estimate(position, team)
        return MoveOutcome(base, ring_fight(position, friends), weight)
    outside = OUTSIDE_DIE_VALUE * _lead_outside(position, seat)
    if seat not in position.ring:
        return MoveOutcome(OUTSIDE_RING_VALUE + outside)
    return MoveOutcome(outside, ring_fight(position, friends))


def ring_fight(position: Position, friends: Sequence[int]) -> SimplePosition:
    """Return the fight in the ring, for a thinking seat whose team is `friends`."""
    mover = _next_in_ring(position)
    return _simplify(position, mover, mover in friends)


def _lead_outside(position: Position, seat: int) -> float:
    """Return the seat's lead in dice outside the ring.

    Enemies are averaged, since they are not all against the same player.
    """
    counts = {n: len(each.dice) for n, each in enumerate(position.seats) if n not in position.ring}
    enemies = [count for number, count in counts.items() if number != seat]
    return counts.get(seat, 0) - sum(enemies) / max(len(enemies), 1)


def _next_in_ring(position: Position) -> int:
    """Return the seat in the ring that will move soonest."""
    if position.phase is not Phase.ATTACK:
        return position.initiative if position.initiative in position.ring else position.ring[0]
    seat = position.to_act[0]
    for _ in position.seats:
        if seat in position.ring:
            return seat
        seat = format_of(position.rules).next_seat(position, seat)
    return position.ring[0]


def _simplify(position: Position, mover: int, is_ours: bool) -> SimplePosition:
    """Reduce the position to the two rows in the ring, trimmed to fit the search."""
    own, theirs = position.seats[mover], position.seats[position.facing(mover)]
    (row, spare), (their_row, their_spare) = trim_rows(own.dice, theirs.dice)
    seats = bare_seat(own, 0), bare_seat(theirs, 1)
    if not format_of(position.rules).terms.scored:
        return SimplePosition(row, their_row, None, 0, is_ours, seats)
    # Dice for which there is no room are taken to be traded one for one, and any over to be kept.
    traded = min(len(spare), len(their_spare))
    banked = captured_score(own.captured + their_spare[:traded])
    banked -= captured_score(theirs.captured + spare[:traded])
    banked += kept_score(spare[traded:]) - kept_score(their_spare[traded:])
    return SimplePosition(row, their_row, banked, position.passes, is_ours, seats)


def trim_rows(*rows: Row) -> list[tuple[Row, Row]]:
    """Split each row into its largest dice, which fit in `SLOTS`, and the rest.

    As far as they can, all rows lose the same number.
    """
    excess = max(map(len, rows)) - SLOTS
    if excess <= 0:
        return [(row, ()) for row in rows]
    ordered = (tuple(sorted(row, key=lambda die: -die.size)) for row in rows)
    return [(row[:n], row[n:]) for row in ordered for n in [max(len(row) - excess, 2)]]
