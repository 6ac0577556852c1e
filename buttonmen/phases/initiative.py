"""The opening roll, who goes first, and what the other player may do about it."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Decline
from buttonmen.chance import Chance, Why
from buttonmen.dice import Row
from buttonmen.errors import IllegalMove
from buttonmen.events import Declined, Event, InitiativeTied, InitiativeWon, RoundBegan
from buttonmen.formats import format_of
from buttonmen.formats.format import Verdict
from buttonmen.phases import rounds, turns
from buttonmen.position import Phase, Position, Seat
from buttonmen.questions import counts_for_initiative
from buttonmen.reactions import Contest
from buttonmen.rolling import roll

TIES_BEFORE_A_TOSS = 2


def begin(position: Position, chance: Chance, log: list[Event]) -> Position:
    """Reveal the sizes, roll every die and give out the initiative."""
    position = replace(position, seats=tuple(_rolled(seat, chance) for seat in position.seats))
    log.append(RoundBegan(position.round, tuple(seat.dice for seat in position.seats)))

    contenders = format_of(position.rules).contenders(position)
    first, second = (_rank(position.seats[seat].dice) for seat in contenders)
    if first != second:
        winner = contenders[first > second]
    elif position.ties >= TIES_BEFORE_A_TOSS:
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
    if isinstance(action, Decline):
        log.append(Declined(seat))
        return turns.begin(position, _rival(position, seat))
    reaction = next((each for each in order.REACTIONS if isinstance(action, each.action)), None)
    if reaction is None:
        raise IllegalMove("First decide whether to try for the initiative.")
    dice = reaction.make(_contest(position, seat, log), action)
    log.append(InitiativeWon(seat))
    return _give(position.with_dice(seat, dice), seat)


def _rolled(seat: Seat, chance: Chance) -> Seat:
    lineup = seat.lineup if seat.secret is None else seat.secret
    dice = tuple(roll(die, chance, Why.OPENING) for die in lineup)
    return replace(seat, lineup=lineup, secret=None, dice=dice)


def _rank(dice: Row) -> list[float]:
    """The lower rank goes first. The end mark makes the longer of two level lists the lower."""
    return [*sorted(die.value for die in dice if counts_for_initiative(die)), inf]


def _give(position: Position, seat: int) -> Position:
    position = replace(position, initiative=seat)
    rival = _rival(position, seat)
    if any(_reactions(position, rival)):
        return replace(position, phase=Phase.INITIATIVE, to_act=(rival,))
    return turns.begin(position, seat)


def _rival(position: Position, seat: int) -> int:
    first, second = format_of(position.rules).contenders(position)
    return second if seat == first else first


def _contest(position: Position, seat: int, log: list[Event]) -> Contest:
    to_beat = _rank(position.seats[_rival(position, seat)].dice)
    return Contest(seat, position.seats[seat].dice, lambda dice: _rank(dice) < to_beat, log)


def _reactions(position: Position, seat: int) -> Iterator[Action]:
    contest = _contest(position, seat, [])
    for reaction in order.REACTIONS:
        yield from reaction.moves(contest)
