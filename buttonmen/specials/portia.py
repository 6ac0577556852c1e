"""Portia's special: she removes an opposing die for the round."""

from msgspec.structs import replace

from buttonmen.events import Answered, Event
from buttonmen.position import Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.specials.base import Special

PORTIA = Special(
    "portia",
    "Before each round, she removes one of her opponent's dice for that round.",
    rulings=(
        "She picks once the sizes are shown, and before the roll. Nobody scores the die, and it "
        "cannot be regained.",
        "She never removes a player's last die, nor one that a Battle Royale's survivor keeps.",
        "Of several opponents she takes from the one in the ring, or else the next on her left. "
        "Several such buttons pick in the order of their seats.",
    ),
    is_extra=True,
)


class Removal(Asker):
    name = "Portia"

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        if not own.has_special(PORTIA.key) or own.special_used or own.left:
            return None
        if (victim := _victim(position, seat)) is None:
            return None
        other = position.seats[victim]
        options = tuple(Option(die.notation, die) for die in other.to_roll)
        prompt = "Remove one of your opponent's dice for this round."
        return Question(self.name, prompt, "Remove", options, about=victim)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        victim = _victim(position, seat)
        assert victim is not None
        other = position.seats[victim]
        place = [at for at in range(len(other.lineup)) if at not in other.removed][picks[0]]
        log.append(
            Answered(seat, self.name, sized=(other.lineup[place],), button=other.button_name)
        )
        position = position.with_seat(victim, replace(other, removed=(*other.removed, place)))
        return position.with_seat(seat, replace(position.seats[seat], special_used=True))

    def describe(self, event: Answered) -> str:
        return f"removed {event.button}'s {event.sized[0].notation}"


def _victim(position: Position, seat: int) -> int | None:
    """Return the opponent who loses a die, or None if none can spare one."""
    for number in position.opponents(seat):
        other = position.seats[number]
        if not other.dice and len(other.to_roll) > 1:
            return number
    return None


REMOVAL = Removal()
