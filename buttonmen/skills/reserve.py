"""The Reserve die skill."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen.actions import Action, Reserve
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, ReserveChosen
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Phase, Position, Seat
from buttonmen.questions import Asker
from buttonmen.skill_definition import Skill

RESERVE = Skill(
    "r",
    "Reserve",
    "Sits out until you lose a round. After each loss you may bring in one Reserve die, "
    "which then stays for the rest of the game.",
    notes=("A drawn round brings in nothing.",),
    sits_out=True,
)


@dataclass(frozen=True)
class ReserveChoice(Preparation):
    """The phase in which the loser of a round may bring in a Reserve die."""

    askers: tuple[Asker, ...]  # they ask first, and may settle the choice
    phase = Phase.RESERVE

    def begin(self, position: Position) -> Position:
        awaited = []
        for number in position.losers:
            seat = position.seats[number]
            if asked := tuple([each.name for each in self.askers if each.ask(position, number)]):
                position = position.with_seat(number, replace(seat, asked=asked))
            if asked or reserve_places(seat):
                awaited.append(number)
        return replace(position, to_act=tuple(awaited))

    def after_answers(self, position: Position, seat: int) -> Position:
        return position if reserve_places(position.seats[seat]) else position.not_awaiting(seat)

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        return map(Reserve, [None, *reserve_places(position.seats[seat])])

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        if not isinstance(action, Reserve):
            raise IllegalMove("First say whether you will bring in a Reserve die.")
        own, added = position.seats[seat], None
        if action.die is not None:
            if action.die not in reserve_places(own):
                raise IllegalMove("That is not one of your Reserve dice.")
            position = bring_in(position, seat, action.die)
            added = position.seats[seat].recipe[action.die]
        log.append(ReserveChosen(seat, added))
        return position.not_awaiting(seat)


def bring_in(position: Position, seat: int, place: int) -> Position:
    """Return the position with the Reserve die at this place in the seat's recipe in play."""
    own = position.seats[seat]
    added = own.recipe[place].losing(RESERVE.code)
    recipe = (*own.recipe[:place], added, *own.recipe[place + 1 :])
    brought_in = (*own.brought_in, added) if position.rules.icons else ()
    return position.with_seat(seat, replace(own, recipe=recipe, brought_in=brought_in))


def reserve_places(seat: Seat) -> list[int]:
    return [place for place, die in enumerate(seat.recipe) if RESERVE.on(die)]
