"""The Alter and Morph icons, which exchange dice for Reserve dice between rounds."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen.events import Answered, Event
from buttonmen.icons.base import Icon, place_in_lineup, with_use_spent
from buttonmen.icons.recipe_places import active_places, starting_places, swappable_reserves
from buttonmen.position import Position, Seat
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.skills.reserve import RESERVE

ALTER = Icon(
    "alter",
    "Alter",
    "Between rounds, exchanges one of your starting dice for a Reserve die.",
    rulings=(
        "You may do it between any two rounds, won or lost, after any Reserve die has come in. "
        "A tied opening roll does not count.",
        "The die that you take out goes into Reserve.",
        "A die whose size must be chosen comes in only when you may choose sizes.",
    ),
)

MORPH = Icon(
    "morph",
    "Morph",
    "After you lose a round, exchanges any of your dice for Reserve dice, besides the Reserve "
    "die that you bring in.",
    rulings=(
        "You may exchange any number, one for one, after every loss.",
        "The dice that you take out go into Reserve.",
    ),
)


@dataclass(frozen=True)
class Exchange(Asker):
    """Asks for one exchange at a time, until the player stops or has no more."""

    icon: Icon
    outgoing: Callable[[Seat], list[int]]  # the places in the recipe of the dice that can go
    repeats = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.icon.name)

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        if not self.icon.is_ready(position, seat) or own.icon_answered:
            return None
        options = tuple(
            Option(f"{own.recipe[out]} for {own.recipe[spare].losing(RESERVE.code)}")
            for out, spare in self._exchanges(position, seat)
        )
        if not options:
            return None
        which, none = ("another", "No more") if own.answered else ("one", "Exchange none")
        prompt = f"{self.name} can exchange {which} of your dice for a Reserve die."
        return Question(self.name, prompt, "Exchange", options, fewest=0, none_label=none)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        own = position.seats[seat]
        if not picks:
            log.append(Answered(seat, self.name))
            return position.with_seat(seat, replace(own, icon_answered=True))
        out, spare = self._exchanges(position, seat)[picks[0]]
        old, new = own.recipe[out], own.recipe[spare].losing(RESERVE.code)
        log.append(Answered(seat, self.name, (old, new)))
        recipe, lineup, brought_in = list(own.recipe), list(own.lineup), [*own.brought_in, new]
        recipe[out], recipe[spare] = new, replace(old, skills=RESERVE.code + old.skills)
        if out not in starting_places(own):
            brought_in.remove(old)
        if not _chooses_sizes(position, seat) and (place := place_in_lineup(own, old)) is not None:
            lineup[place] = new.sized()
        own = replace(own, recipe=tuple(recipe), lineup=tuple(lineup), brought_in=tuple(brought_in))
        is_last = own.answered + 1 >= len(swappable_reserves(own))  # every one could be in by now
        return with_use_spent(position.with_seat(seat, replace(own, icon_answered=is_last)), seat)

    def describe(self, event: Answered) -> str:
        if not event.dice:
            return "left the dice as they are"
        return f"exchanged {event.dice[0]} for {event.dice[1]} from reserve"

    def _exchanges(self, position: Position, seat: int) -> list[tuple[int, int]]:
        """Return the places of a die that goes out and one that comes in, for each exchange."""
        own = position.seats[seat]
        outgoing = {own.recipe[at]: at for at in self.outgoing(own)}
        spares = {own.recipe[at].losing(RESERVE.code): at for at in swappable_reserves(own)}
        keeps_sizes = not _chooses_sizes(position, seat)
        return [
            (out, spare)
            for old, out in outgoing.items()
            if not keeps_sizes or place_in_lineup(own, old) is not None
            for new, spare in spares.items()
            if new != old and not (keeps_sizes and (new.sizes or new.plasma))
        ]


def _chooses_sizes(position: Position, seat: int) -> bool:
    """Return True if the seat's lineup is about to be made afresh from its recipe."""
    return position.rules.casual or seat in position.losers


ALTERING = Exchange(ALTER, starting_places)
MORPHING = Exchange(MORPH, active_places)
