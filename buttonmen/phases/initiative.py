"""The opening roll, who goes first, and what the other player may do about it."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Decline
from buttonmen.chance import Chance, Why
from buttonmen.dice import Row
from buttonmen.errors import IllegalMove
from buttonmen.events import (
    Declined,
    Event,
    InitiativeKept,
    InitiativeTied,
    InitiativeWon,
    RoundBegan,
)
from buttonmen.formats import format_of
from buttonmen.formats.format import Verdict
from buttonmen.phases import rounds, turns
from buttonmen.position import Phase, Position, Seat
from buttonmen.questions import counts_for_initiative
from buttonmen.rolling import Cup
from buttonmen.side import Side
from buttonmen.skill_moves import Contest
from buttonmen.specials import special_of

TIES_BEFORE_A_TOSS = 2

_LAST = [inf, inf]  # behind even an empty list


def begin(position: Position, chance: Chance, log: list[Event]) -> Position:
    """Reveal the sizes, roll every die and give out the initiative."""
    position = replace(position, seats=tuple(_rolled(seat, chance) for seat in position.seats))
    log.append(RoundBegan(position.round, tuple(seat.dice for seat in position.seats)))

    contenders = format_of(position.rules).contenders(position)
    first, second = (_rank(position.seats[n], position.seats[n].dice) for n in contenders)
    if first != second:
        winner = contenders[first > second]
    elif position.ties >= TIES_BEFORE_A_TOSS or first == _LAST:
        winner = chance.pick(contenders, Why.TOSS)
    else:
        log.append(InitiativeTied())
        return rounds.end(replace(position, ties=position.ties + 1), Verdict(None), log)
    log.append(InitiativeWon(winner, tossed=first == second))
    return _give(replace(position, ties=0), winner)


def moves(position: Position, seat: int) -> Iterator[Action]:
    yield Decline()
    yield from _reactions(position, seat)


def act(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    rival = _rival(position, seat)
    if isinstance(action, Decline):
        log.append(Declined(seat))
        return turns.begin(position, rival)
    reaction = next((each for each in order.REACTIONS if isinstance(action, each.action)), None)
    if reaction is None:
        raise IllegalMove("First decide whether to try for the initiative.")
    contest = contest_of(position, seat)
    side = Side(seat, position.seats[seat], order.REROLL, chance, log)
    reaction.make(contest, side, action)
    position = position.with_seat(seat, side.seated())
    if not contest.wins(side.dice):
        log.append(InitiativeKept(rival))
        return turns.begin(position, rival)
    log.append(InitiativeWon(seat))
    return _give(position, seat)


def contest_of(position: Position, seat: int) -> Contest:
    own, rival = position.seats[seat], position.seats[_rival(position, seat)]
    return Contest(
        position.rules, own.dice, lambda dice: _rank(own, dice) < _rank(rival, rival.dice)
    )


def _rolled(seat: Seat, chance: Chance) -> Seat:
    lineup = seat.lineup if seat.secret is None else seat.secret
    cup = Cup(order.REROLL, chance, seat.drawn)
    dice = tuple([cup.roll(die, Why.OPENING) for die in lineup])
    return replace(seat, lineup=lineup, secret=None, dice=dice, drawn=cup.drawn)


def _rank(seat: Seat, dice: Row) -> list[float]:
    """The lower rank goes first. The end mark makes the longer of two level lists the lower."""
    if special_of(seat.button).moves_last:
        return _LAST
    return [*sorted([die.value for die in dice if counts_for_initiative(die)]), inf]


def _give(position: Position, seat: int) -> Position:
    position = replace(position, initiative=seat)
    rival = _rival(position, seat)
    if any(_reactions(position, rival)):
        return replace(position, phase=Phase.INITIATIVE, to_act=(rival,))
    return turns.begin(position, seat)


def _rival(position: Position, seat: int) -> int:
    first, second = format_of(position.rules).contenders(position)
    return second if seat == first else first


def _reactions(position: Position, seat: int) -> Iterator[Action]:
    contest = contest_of(position, seat)
    for reaction in order.REACTIONS:
        yield from reaction.moves(contest)
