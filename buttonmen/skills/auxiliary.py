"""The Auxiliary die skill."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from buttonmen.actions import Action, Auxiliary
from buttonmen.dice import DieRecipe
from buttonmen.errors import IllegalMove
from buttonmen.events import AuxiliarySettled, Event
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Button, Phase, Position, Seat
from buttonmen.skill_definition import Skill

AUXILIARY = Skill(
    "+",
    "Auxiliary",
    "An extra die, offered before the game. An opponent who has none is offered a copy. "
    "If both players accept, both keep theirs for the whole game. Otherwise neither does.",
    notes=(
        "You answer in either order, and a no settles it at once.",
        "An Auxiliary swing die takes the size of its owner's other dice of that letter.",
    ),
)


class AuxiliaryOffer(Preparation):
    """The phase in which each player accepts or declines the Auxiliary die."""

    phase = Phase.AUXILIARY

    def __init__(self, why_refused: Callable[[Button | None, DieRecipe], str | None]) -> None:
        """`why_refused` says why a button must decline a die, if it must."""
        self._why_refused = why_refused

    def begin(self, position: Position) -> Position:
        offered = [die for seat in position.seats for die in seat.recipe if AUXILIARY.on(die)]
        if not offered:
            return position
        seats = tuple(
            seat
            if AUXILIARY.on(seat.recipe[-1])
            else replace(seat, recipe=(*seat.recipe, offered[0]))
            for seat in position.seats
        )
        return replace(position, seats=seats, to_act=tuple(range(len(seats))))

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        yield Auxiliary(accept=False)
        if not self._why_cannot_accept(position.seats[seat]):
            yield Auxiliary(accept=True)

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        if not isinstance(action, Auxiliary):
            raise IllegalMove("First say whether you will play with the Auxiliary die.")
        if action.accept and (reason := self._why_cannot_accept(position.seats[seat])):
            raise IllegalMove(reason)
        position = position.not_awaiting(seat)
        if action.accept and position.to_act:
            return position
        log.append(AuxiliarySettled(None if action.accept else seat))
        seats = tuple(_settled(each, action.accept) for each in position.seats)
        return replace(position, seats=seats, to_act=())

    def _why_cannot_accept(self, seat: Seat) -> str | None:
        return self._why_refused(seat.button, seat.recipe[-1])


def _settled(seat: Seat, accepted: bool) -> Seat:
    """Return the seat with the offered die made an ordinary one, or removed."""
    *recipe, offered = seat.recipe
    return replace(
        seat, recipe=(*recipe, offered.losing(AUXILIARY.code)) if accepted else tuple(recipe)
    )
