"""The Reserve die skill."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen.actions import Action, Reserve
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, ReserveChosen
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Phase, Position, Seat
from buttonmen.skill_definition import Skill

RESERVE = Skill(
    "r",
    "Reserve",
    "Sits out until you lose a round. After each loss you may bring in one Reserve die, "
    "which then stays for the rest of the game.",
    notes=("A drawn round brings in nothing.",),
    sits_out=True,
)


class ReserveChoice(Preparation):
    """The phase in which the loser of a round may bring in a Reserve die."""

    phase = Phase.RESERVE

    def begin(self, position: Position) -> Position:
        asked = tuple(seat for seat in position.losers if _reserve_places(position.seats[seat]))
        return replace(position, to_act=asked)

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        return map(Reserve, [None, *_reserve_places(position.seats[seat])])

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        if not isinstance(action, Reserve):
            raise IllegalMove("First say whether you will bring in a Reserve die.")
        own, added = position.seats[seat], None
        if action.die is not None:
            if action.die not in _reserve_places(own):
                raise IllegalMove("That is not one of your Reserve dice.")
            added = own.recipe[action.die].losing(RESERVE.code)
            recipe = (*own.recipe[: action.die], added, *own.recipe[action.die + 1 :])
            position = position.with_seat(seat, replace(own, recipe=recipe))
        log.append(ReserveChosen(seat, added))
        return position.not_awaiting(seat)


def _reserve_places(seat: Seat) -> list[int]:
    return [place for place, die in enumerate(seat.recipe) if RESERVE.on(die)]


CHOICE = ReserveChoice()
