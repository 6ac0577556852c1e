"""Putting skills' and specials' questions to a seat, and applying its answers.

`Seat.asked` names the askers that a seat must still answer. Until it has, it can do nothing else.
The questions of `order.ON_TURN` are only offered: the seat may move without answering them.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Answer
from buttonmen.errors import IllegalMove
from buttonmen.events import Event
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Phase, Position, Seat
from buttonmen.questions import Asker, Question
from buttonmen.randomness import Chance


def may_be_asked(seat: Seat) -> bool:
    """Return False for a seat with no special, icon or skill, so that plain dice cost no time."""
    for die in seat.dice:  # a loop, since this runs on every turn
        if die.skills or die.undecided:
            return True
    for unrolled in () if seat.dice else seat.recipe:
        if unrolled.skills:
            return True
    return bool(seat.button and (seat.button.special or seat.button.icon))


def open_question(position: Position, seat: int) -> Question | None:
    """Return the question that the seat must answer now, if there is one."""
    asked = position.seats[seat].asked
    if not asked or seat not in position.to_act:
        return None
    return order.ASKERS[asked[0]].ask(position, seat)


def open_questions(position: Position, seat: int) -> list[Question]:
    """Return the one question that the seat must answer, or else those that it is offered."""
    if question := open_question(position, seat):
        return [question]
    return offers(position, seat)


def offers(position: Position, seat: int) -> list[Question]:
    """Return the questions that the seat may answer on its turn, before it moves."""
    if not may_be_asked(position.seats[seat]):
        return []
    if position.phase is not Phase.ATTACK or seat not in position.to_act:
        return []
    return [question for each in order.ON_TURN if (question := each.ask(position, seat))]


def ask(position: Position, seat: int, askers: Iterable[Asker]) -> Position:
    """Return the position with the seat due to answer those askers that have a question."""
    asked = tuple([each.name for each in askers if each.ask(position, seat)])
    own = position.seats[seat]
    return position if asked == own.asked else position.with_seat(seat, replace(own, asked=asked))


def answer(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    """Apply the answer to one of the seat's questions, or raise `IllegalMove`."""
    own = position.seats[seat]
    by_asker = {each.asker: each for each in open_questions(position, seat)}
    if not isinstance(action, Answer) or action.asker not in by_asker:
        if own.asked:
            raise IllegalMove(f"First answer this: {by_asker[own.asked[0]].prompt}")
        raise IllegalMove("You have no such question to answer.")
    question, asker = by_asker[action.asker], order.ASKERS[action.asker]
    if reason := question.refusal(action.picks):
        raise IllegalMove(reason)
    position = asker.resolve(position, seat, tuple(sorted(action.picks)), chance, log)
    if asker.repeats:
        again = position.with_seat(seat, replace(position.seats[seat], answered=own.answered + 1))
        if asker.ask(again, seat):
            return again
        position = position.with_seat(seat, replace(position.seats[seat], answered=0))
    return ask(position, seat, [order.ASKERS[name] for name in own.asked[1:]])


def without_lapsed_questions(position: Position) -> Position:
    """Stop awaiting any seat whose question was about a player who has just left."""
    for seat in position.to_act:
        if position.seats[seat].asked and not open_question(position, seat):
            position = ask(position, seat, ()).not_awaiting(seat)
    return position


class _QuestionPhase(Preparation):
    """A phase in which a seat has nothing to do but answer."""

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        return iter(())

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        raise IllegalMove("This phase has only questions to answer.")

    def after_answers(self, position: Position, seat: int) -> Position:
        return position.not_awaiting(seat)


class QuestionsAfterLoss(_QuestionPhase):
    """The phase in which the losers of a round answer the askers of `order.AFTER_LOSS`."""

    phase = Phase.QUESTION

    def begin(self, position: Position) -> Position:
        for seat in position.losers:
            if may_be_asked(position.seats[seat]):
                position = ask(position, seat, order.AFTER_LOSS)
        asked = tuple([seat for seat in position.losers if position.seats[seat].asked])
        return replace(position, to_act=asked) if asked else position

    def finish(self, position: Position, chance: Chance, log: list[Event]) -> Position:
        """Ask every seat the questions of `order.BETWEEN_ROUNDS` that it has yet to answer."""
        if position.round == 1 or position.ties:
            return position
        for number, seat in enumerate(position.seats):
            if may_be_asked(seat) and not seat.left:
                position = ask(position, number, order.BETWEEN_ROUNDS)
        asked = tuple([number for number, seat in enumerate(position.seats) if seat.asked])
        return replace(position, to_act=asked) if asked else position


class QuestionsBeforeSizes(_QuestionPhase):
    """The phase in which seats answer the askers of `order.BEFORE_SIZES`, one seat at a time."""

    phase = Phase.BEFORE_SIZES

    def begin(self, position: Position) -> Position:
        for number, seat in enumerate(position.seats):
            if may_be_asked(seat):
                position = ask(position, number, order.BEFORE_SIZES)
        return self._await_next(position)

    def finish(self, position: Position, chance: Chance, log: list[Event]) -> Position:
        return self._await_next(position)

    def _await_next(self, position: Position) -> Position:
        for number, seat in enumerate(position.seats):
            if seat.asked:
                return replace(position, to_act=(number,))
        return position


class QuestionsBeforeRoll(_QuestionPhase):
    """The phase in which seats answer the askers of `order.BEFORE_ROLL`, one seat at a time."""

    phase = Phase.BEFORE_ROLL

    def begin(self, position: Position) -> Position:
        for number, seat in enumerate(position.seats):
            if may_be_asked(seat):
                asking = ask(with_sizes_shown(position), number, order.BEFORE_ROLL)
                if asking.seats[number].asked:
                    return replace(asking, to_act=(number,))
        return position

    def finish(self, position: Position, chance: Chance, log: list[Event]) -> Position:
        return self.begin(position)


def with_sizes_shown(position: Position) -> Position:
    """Return the position with every secret choice of sizes revealed."""
    seats = (
        seat if seat.secret is None else replace(seat, lineup=seat.secret, secret=None)
        for seat in position.seats
    )
    return replace(position, seats=tuple(seats))


AFTER_LOSS = QuestionsAfterLoss()
BEFORE_SIZES = QuestionsBeforeSizes()
BEFORE_ROLL = QuestionsBeforeRoll()
