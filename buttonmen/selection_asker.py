"""The base of the askers that let a player choose, in secret, which dice to play a round with."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from buttonmen.events import Decided, Event
from buttonmen.position import Position, Seat
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance

USUAL_DICE = 5


class SelectionAsker(Asker):
    """Narrows down `Seat.selected`, which starts as all the dice that are in play."""

    @abstractmethod
    def candidates(self, seat: Seat) -> tuple[Sequence[int], int]:
        """Return the places in `seat.selected` to choose among, and how many of them play."""

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        places, count = self.candidates(own)
        if len(places) <= count:
            return None
        prompt = f"Pick {count} of these dice to play with, in secret."
        options = Option.for_dice(own.selected[at] for at in places)
        return Question(self.name, prompt, "Play", options, fewest=count, most=count)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        own = position.seats[seat]
        dropped = {at for pick, at in enumerate(self.candidates(own)[0]) if pick not in picks}
        selected = tuple(die for at, die in enumerate(own.selected) if at not in dropped)
        log.append(Decided(seat))
        return position.with_seat(seat, replace(own, selected=selected))
