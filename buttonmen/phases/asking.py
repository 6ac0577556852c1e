"""Putting skills' and specials' questions to a seat, and applying its answers.

`Seat.asked` names the askers that a seat must still answer. Until it has, it can do nothing else.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Answer
from buttonmen.errors import IllegalMove
from buttonmen.events import Event
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Phase, Position
from buttonmen.questions import Asker, Question
from buttonmen.randomness import Chance


def open_question(position: Position, seat: int) -> Question | None:
    """Return the question that the seat must answer now, if there is one."""
    asked = position.seats[seat].asked
    if not asked or seat not in position.to_act:
        return None
    return order.ASKERS[asked[0]].ask(position, seat)


def ask(position: Position, seat: int, askers: Iterable[Asker]) -> Position:
    """Return the position with the seat due to answer those askers that have a question."""
    asked = tuple([each.name for each in askers if each.ask(position, seat)])
    own = position.seats[seat]
    return position if asked == own.asked else position.with_seat(seat, replace(own, asked=asked))


def answer(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    """Apply the answer to the seat's open question, or raise `IllegalMove`."""
    question = open_question(position, seat)
    if question is None:
        raise IllegalMove("You have no question to answer.")
    if not isinstance(action, Answer) or action.asker != question.asker:
        raise IllegalMove(f"First answer this: {question.prompt}")
    if reason := question.refusal(action.picks):
        raise IllegalMove(reason)
    asker, *later = (order.ASKERS[name] for name in position.seats[seat].asked)
    position = asker.resolve(position, seat, tuple(sorted(action.picks)), chance, log)
    return ask(position, seat, later)


class QuestionsAfterLoss(Preparation):
    """The phase in which the losers of a round answer the askers of `order.AFTER_LOSS`."""

    phase = Phase.QUESTION

    def begin(self, position: Position) -> Position:
        for seat in position.losers:
            position = ask(position, seat, order.AFTER_LOSS)
        asked = tuple([seat for seat in position.losers if position.seats[seat].asked])
        return replace(position, to_act=asked) if asked else position

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        return iter(())

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        raise IllegalMove("This phase has only questions to answer.")

    def after_answers(self, position: Position, seat: int) -> Position:
        return position.not_awaiting(seat)


AFTER_LOSS = QuestionsAfterLoss()
