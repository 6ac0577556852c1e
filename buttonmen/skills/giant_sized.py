"""The Giant Sized die skill."""

from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen.events import Answered, Changed, Event, Turned
from buttonmen.position import Position, Seat
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.skill_definition import Skill
from buttonmen.skills.warrior import WARRIOR

BONUS = 3

GIANT_SIZED = Skill(
    "O",
    "Giant Sized",
    f"Once a game, at the start or the end of your turn, you may add {BONUS} to its value.",
    rulings=(
        "It may then show more than its size, until it is next rolled.",
        "All your dice then lose Giant Sized for the rest of the game. In a Battle Royale each "
        "button has its own use.",
        "It does not use up your turn. Whether you may pass is judged afterwards.",
        "You are not asked after a turn that ends the round, or that earns you another.",
        "A Wildcard cannot use it, nor can a Warrior that is not yet in play.",
    ),
)


@dataclass(frozen=True)
class AddToValue(Asker):
    """Offers the bonus, and takes the skill away once it is used."""

    name = GIANT_SIZED.name
    once_a_game = True

    def ask(self, position: Position, seat: int) -> Question | None:
        own, pause = position.seats[seat], position.pause
        if not (places := _places(own)) or (pause and pause.is_extra_turn):
            return None
        options = tuple(Option.for_rolled(own.dice[at]) for at in places)
        when = "your turn ends" if pause else "you move"
        prompt = f"Once a game, you may add {BONUS} to a Giant Sized die before {when}."
        fewest, none_label = (0, "Save it") if pause else (1, "")
        return Question(self.name, prompt, "Raise", options, fewest, 1, none_label)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        own, code = position.seats[seat], GIANT_SIZED.code
        places = [_places(own)[pick] for pick in picks]
        log.append(Answered(seat, self.name, sized=tuple(own.dice[at] for at in places)))
        if not places:
            return position
        for die in filter(GIANT_SIZED.on, own.dice + own.lost):
            log.append(Changed(seat, die, (die.losing(code),), self.name))
        dice = [die.losing(code) for die in own.dice]
        die = dice[places[0]]
        log.append(Turned(seat, die, die.value + BONUS, self.name))
        dice[places[0]] = replace(die, value=die.value + BONUS)
        return position.with_seat(seat, replace(own.without_skill(code), dice=tuple(dice)))

    def describe(self, event: Answered) -> str:
        return f"added {BONUS} to a die" if event.sized else f"saved the extra {BONUS}"


def _places(seat: Seat) -> list[int]:
    """Return the places of the dice that may take the bonus."""
    return [
        at
        for at, die in enumerate(seat.dice)
        if die.skills and GIANT_SIZED.on(die) and not (die.wild or WARRIOR.on(die))
    ]


BONUS_OFFER = AddToValue()
