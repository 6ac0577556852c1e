"""The initiative phase: the opening roll, who goes first, and Focus and Chance reactions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Decline
from buttonmen.dice import Row
from buttonmen.die_properties import counts_for_initiative
from buttonmen.errors import IllegalMove
from buttonmen.events import (
    Declined,
    Event,
    InitiativeKept,
    InitiativeTied,
    InitiativeWon,
    RingSet,
    RoundBegan,
)
from buttonmen.formats import format_of
from buttonmen.formats.base import Verdict
from buttonmen.move_interfaces import InitiativeContest
from buttonmen.phases import asking, mid_round, round_end, turns
from buttonmen.position import Pause, Phase, Position, Seat
from buttonmen.randomness import Chance, DrawReason
from buttonmen.rolling import DieRoller
from buttonmen.specials import craps, special_of
from buttonmen.working_seat import WorkingSeat

MAX_TIES_BEFORE_TOSS = 2

Rank = list[float]

_LAST_RANK = [inf, inf]  # behind even an empty list


def begin(position: Position, chance: Chance, log: list[Event]) -> Position:
    """Reveal the sizes, roll the dice and, after any questions, give out the initiative."""
    may_ask = any(map(asking.may_be_asked, position.seats))
    if may_ask and (position := _early_rolls(position, chance)).to_act:
        return position
    contenders = format_of(position.rules).contenders(position)
    rolled = _opening_roll(position, chance, log)
    if may_ask:
        pause = Pause(Phase.INITIATIVE, tuple(contenders))
        rolled = mid_round.paused(rolled, pause, order.AFTER_OPENING_ROLL)
    return rolled if rolled.pause else decide(rolled, contenders, chance, log)


def decide(
    rolled: Position, contenders: Sequence[int], chance: Chance, log: list[Event]
) -> Position:
    """Give out the initiative by the opening roll, or deal with a tie."""
    form = format_of(rolled.rules)
    if len(contenders) == 1:
        return turns.begin(replace(rolled, initiative=contenders[0]), contenders[0])

    ranks = {seat: _rank(rolled.seats[seat], rolled.seats[seat].dice) for seat in contenders}
    if _is_tied(ranks) and rolled.ties < MAX_TIES_BEFORE_TOSS:
        log.append(InitiativeTied())
        rolled = replace(rolled, ties=rolled.ties + 1)
        if form.ties_draw_the_round:
            return round_end.end(rolled, Verdict(None), log)
        seats = tuple(replace(seat, dice=()) for seat in rolled.seats)
        return begin(replace(rolled, seats=seats, to_act=()), chance, log)

    first = _lowest(ranks, chance)
    second = _lowest({seat: rank for seat, rank in ranks.items() if seat != first}, chance)
    if not rolled.ring:
        rolled = replace(rolled, ring=(first, second))
        log.append(RingSet(rolled.ring))
    giants = tuple(seat for seat, rank in ranks.items() if rank == _LAST_RANK != ranks[first])
    log.append(InitiativeWon(first, tossed=ranks[first] == ranks[second], giants=giants))
    return _give_initiative(replace(rolled, ties=0), first)


def moves(position: Position, seat: int) -> Iterator[Action]:
    """Yield the moves of the seat that lacks the initiative."""
    yield Decline()
    yield from _reactions(position, seat)


def act(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    """Apply a Focus, Chance or Decline move, and return the new position."""
    rival = position.facing(seat)
    if isinstance(action, Decline):
        log.append(Declined(seat))
        return turns.begin(position, rival)
    reaction = next((each for each in order.REACTIONS if isinstance(action, each.action)), None)
    if reaction is None:
        raise IllegalMove("First decide whether to try for the initiative.")
    contest = contest_of(position, seat)
    side = WorkingSeat(seat, position.seats[seat], order.REROLL, chance, log)
    reaction.make(contest, side, action)
    position = position.with_seat(seat, side.to_seat())
    if not contest.wins(side.dice):
        log.append(InitiativeKept(rival))
        return turns.begin(position, rival)
    log.append(InitiativeWon(seat))
    return _give_initiative(position, seat)


def contest_of(position: Position, seat: int) -> InitiativeContest:
    """Return the initiative contest as this seat sees it."""
    own, rival = position.seats[seat], position.seats[position.facing(seat)]
    return InitiativeContest(
        position.rules, own.dice, lambda dice: _rank(own, dice) < _rank(rival, rival.dice)
    )


def _early_rolls(position: Position, chance: Chance) -> Position:
    """Roll the dice whose owners may set them before seeing any others, and ask those owners."""
    for number, seat in enumerate(position.seats):
        if craps.rolls_early(seat):
            position = asking.with_sizes_shown(position)
            rolled = _rolled(position.seats[number], chance)
            early = replace(rolled, dice=(), early_roll=rolled.dice, early_dice=rolled.dice)
            position = asking.ask(position.with_seat(number, early), number, order.EARLY_ROLL)
    asked = tuple([number for number, seat in enumerate(position.seats) if seat.asked])
    return replace(position, phase=Phase.BEFORE_ROLL, to_act=asked) if asked else position


def _opening_roll(position: Position, chance: Chance, log: list[Event]) -> Position:
    """Roll every seat's dice, except that one with dice from the last round keeps them."""
    seats = [seat if seat.dice else _rolled(seat, chance) for seat in position.seats]
    rows = (() if old.dice else new.dice for old, new in zip(position.seats, seats, strict=True))
    log.append(RoundBegan(position.round, tuple(rows)))
    for number, seat in enumerate(seats):
        if seat.early_roll:
            log.extend(craps.turnings(number, seat.early_roll, seat.early_dice))
            seats[number] = replace(seat, dice=seat.early_dice, early_roll=(), early_dice=())
    return replace(position, seats=tuple(seats))


def _is_tied(ranks: Mapping[int, Rank]) -> bool:
    """Return True for a tie for first or second place.

    No roll could part two Giants, so theirs is no tie.
    """
    return any(one == other != _LAST_RANK for one, other in pairwise(sorted(ranks.values())[:3]))


def _lowest(ranks: Mapping[int, Rank], chance: Chance) -> int:
    """Return the seat with the lowest rank, by a toss if several are level."""
    best = min(ranks.values())
    level = [seat for seat, rank in ranks.items() if rank == best]
    return chance.pick(level, DrawReason.TOSS) if len(level) > 1 else level[0]


def _rolled(seat: Seat, chance: Chance) -> Seat:
    """Return the seat with its secret sizes revealed and its opening roll made."""
    if seat.early_roll:
        return replace(seat, dice=seat.early_roll)
    lineup = seat.lineup if seat.secret is None else seat.secret
    roller = DieRoller(order.REROLL, chance, seat.drawn)
    playing = seat.to_roll if seat.removed else lineup
    dice = tuple([roller.roll(die, DrawReason.OPENING) for die in playing + seat.added])
    return replace(seat, lineup=lineup, secret=None, dice=dice, drawn=roller.drawn)


def _rank(seat: Seat, dice: Row) -> Rank:
    """Return a sort key: the lower goes first.

    The final `inf` makes the longer of two level lists the lower.
    """
    if special_of(seat.button).moves_last:
        return _LAST_RANK
    return [*sorted([die.value for die in dice if counts_for_initiative(die)]), inf]


def _give_initiative(position: Position, seat: int) -> Position:
    """Give the seat the initiative, and let its opponent react if it can."""
    position = replace(position, initiative=seat)
    rival = position.facing(seat)
    if any(_reactions(position, rival)):
        return replace(position, phase=Phase.INITIATIVE, to_act=(rival,))
    return turns.begin(position, seat)


def _reactions(position: Position, seat: int) -> Iterator[Action]:
    """Yield the Focus and Chance moves with which the seat can try for the initiative."""
    contest = contest_of(position, seat)
    for reaction in order.REACTIONS:
        yield from reaction.moves(contest)
