"""The Silver Millennium icon: two Reserve dice after one loss."""

from buttonmen.events import Answered, Event, ReserveChosen
from buttonmen.icons.base import Icon, with_use_spent
from buttonmen.position import Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.skills.reserve import RESERVE, bring_in, reserve_places

SILVER_MILLENNIUM = Icon(
    "silver-millennium",
    "Silver Millennium",
    "After you lose a round, brings in two Reserve dice instead of one.",
    rulings=(
        "It may have been meant to work against every button. Here it needs an opponent with an "
        "icon, as the others do.",
    ),
)


class TwoReserves(Asker):
    """Takes the place of the usual choice of a Reserve die."""

    name = SILVER_MILLENNIUM.name

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        if not SILVER_MILLENNIUM.is_ready(position, seat) or len(reserve_places(own)) < 2:
            return None
        options = Option.for_dice(own.recipe[at].losing(RESERVE.code) for at in reserve_places(own))
        prompt = "You may bring in one Reserve die, or two by using Silver Millennium."
        return Question(self.name, prompt, "Bring in", options, 0, 2, none_label="Add no die")

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        places = [reserve_places(position.seats[seat])[pick] for pick in picks]
        for place in places:
            position = bring_in(position, seat, place)
        added = tuple(position.seats[seat].recipe[place] for place in places)
        if len(added) == 2:
            log.append(Answered(seat, self.name, added))
            position = with_use_spent(position, seat)
        else:
            log.append(ReserveChosen(seat, added[0] if added else None))
        return position.not_awaiting(seat)

    def describe(self, event: Answered) -> str:
        return f"brought in {event.dice[0]} and {event.dice[1]} from reserve"


TWO_RESERVES = TwoReserves()
