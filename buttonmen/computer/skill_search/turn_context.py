"""All that matters to the rest of a round besides the dice and the score."""

from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import order
from buttonmen.computer.skill_search.move_effects import Aftermath
from buttonmen.dice import Row
from buttonmen.phases import mid_round
from buttonmen.position import Button, Pause, Phase, Position, Rules, Seat
from buttonmen.skills.chance import CHANCE
from buttonmen.skills.focus import FOCUS
from buttonmen.specials import special_of
from buttonmen.specials.crypto import SCORELESS_LOSS

NO_AFTERMATH = Aftermath(0, False, "", (False, False))


class TurnContext(NamedTuple):
    """A duel without its dice. Icons and the cards gone from a Wildcard's deck are left out."""

    position: Position
    pause: Pause | None = None  # applies if the dice, once they land, give somebody a question

    @property
    def mover(self) -> int:
        """The seat that is to act, unless there is a question first."""
        return self.position.to_act[0]

    @property
    def is_loss_scoreless(self) -> tuple[bool, ...]:
        """For the mover and then the other: whether Crypto's trick is yet to act."""
        seats = self.position.seats[:: -1 if self.mover else 1]
        return tuple([seat.trick == SCORELESS_LOSS and not seat.special_used for seat in seats])

    def with_dice(self, first: Row, second: Row) -> Position:
        """Return the position with these rolled dice, paused for any question that they raise."""
        seats = self.position.seats
        position = replace(
            self.position, seats=(replace(seats[0], dice=first), replace(seats[1], dice=second))
        )
        if self.pause:
            return mid_round.paused(position, self.pause, order.AFTER_ANY_ROLL)
        return position


def context_of(position: Position) -> TurnContext:
    """Return the context of a position with two seats, whose dice are rolled."""
    return TurnContext(
        Position(
            Rules(first_move_rush=position.rules.first_move_rush),
            tuple(bare_seat(seat, number) for number, seat in enumerate(position.seats)),
            position.phase,
            wins=(0, 0),
            to_act=position.to_act,
            initiative=None if position.initiative is None else 0,  # only its absence matters
            passes=position.passes,
            ties=position.ties,
            pause=position.pause,
        )
    )


def bare_seat(seat: Seat, number: int) -> Seat:
    """Return the seat with only what can affect the round, other than its dice."""
    return Seat(
        Button("", "", seat.button.special if seat.button else ""),
        number,
        barred=seat.barred,
        asked=seat.asked,
        answered=seat.answered,
        special_used=seat.special_used,
        trick=seat.trick,
    )


def about_to_move(seats: tuple[Seat, Seat], mover: int, phase: Phase, passes: int) -> TurnContext:
    """Return the context in which one of two seats of any format is to act, with no question."""
    bare = (replace(bare_seat(seat, n), asked=(), answered=0) for n, seat in enumerate(seats))
    return TurnContext(
        Position(Rules(), tuple(bare), phase, (0, 0), (mover,), initiative=0, passes=passes)
    )


def opening_context(seats: tuple[Seat, Seat], first: int, may_react: bool) -> TurnContext:
    """Return the context once `first` has the initiative. The other may get to react first."""
    if may_react:
        return about_to_move(seats, 1 - first, Phase.INITIATIVE, passes=0)
    return about_to_move(seats, first, Phase.ATTACK, passes=0)


def has_reaction(dice: Row) -> bool:
    """Return True if one of the dice has a skill with which to try for the initiative."""
    return any(FOCUS.on(die) or CHANCE.on(die) for die in dice)


class ContextTable(list[TurnContext]):
    """The contexts that one search meets, by number."""

    def __init__(self) -> None:
        super().__init__()
        self.may_pause = False  # a die of the search may raise a question between two turns
        self._numbers: dict[TurnContext, int] = {}
        self._following: dict[tuple[int, str | None, Aftermath], int] = {}

    def number(self, context: TurnContext) -> int:
        """Return the context's number, giving it one if it is new."""
        number = self._numbers.setdefault(context, len(self))
        if number == len(self):
            self.append(context)
        return number

    def after_turn(self, number: int, kind: str | None, aftermath: Aftermath = NO_AFTERMATH) -> int:
        """Return the number of the context after a move of this kind, or with None a pass."""
        key = (number, kind, aftermath)
        if key not in self._following:
            following = _after_turn(self[number], kind, aftermath, self.may_pause)
            self._following[key] = self.number(following)
        return self._following[key]


def _after_turn(
    context: TurnContext, kind: str | None, aftermath: Aftermath, may_pause: bool
) -> TurnContext:
    position, mover = context.position, context.mover
    own, theirs = position.seats[mover], position.seats[1 - mover]
    is_special = kind == special_of(own.button).again_after
    own_spent, their_spent = aftermath.is_trick_spent
    own = replace(
        own, barred=kind if kind and is_special else "", special_used=own.special_used or own_spent
    )
    theirs = replace(
        theirs,
        barred=aftermath.barred or theirs.barred,
        special_used=theirs.special_used or their_spent,
    )
    position = replace(
        position.with_seat(mover, own).with_seat(1 - mover, theirs),
        to_act=(mover if aftermath.again or is_special else 1 - mover,),
        passes=0 if kind else position.passes + 1,
    )
    return TurnContext(position, Pause(Phase.ATTACK, position.to_act, mover) if may_pause else None)
