"""The Gamer die skill."""

from dataclasses import dataclass

from buttonmen.events import Answered, Changed, Event
from buttonmen.position import Position, Seat
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.rolling import RerollRules
from buttonmen.skill_definition import Skill
from buttonmen.skills.warrior import WARRIOR
from buttonmen.working_seat import WorkingSeat

GAMER = Skill(
    "R",
    "Gamer",
    "Once a game, you may reroll any of your Gamer dice without using up your turn.",
    rulings=(
        "You do it on your own turn, before you move. Whether you may pass is judged afterwards.",
        "The dice are rerolled together. All your dice then lose Gamer for the rest of the game, "
        "even those that you did not reroll.",
        "It is an ordinary reroll, so Mood, Mighty and the like act. A Warrior that is not yet in "
        "play cannot be rerolled.",
        "In a Battle Royale each button has its own reroll. A Gamer die that you copy or take "
        "from an opponent can be used even if you have had yours.",
    ),
    also_called="Game",
)


@dataclass(frozen=True)
class FreeReroll(Asker):
    """Offers the reroll, and takes the skill away once it is used."""

    reroll: RerollRules
    name = GAMER.name
    once_a_game = True

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        if not (places := _places(own)):
            return None
        options = tuple(Option.for_rolled(own.dice[at]) for at in places)
        prompt = "Once a game, you may reroll any of your Gamer dice before you move."
        return Question(self.name, prompt, "Reroll", options, most=len(options))

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        own, code = position.seats[seat], GAMER.code
        log.append(Answered(seat, self.name))
        side = WorkingSeat(seat, own, self.reroll, chance, log)
        for each in side.working_dice:
            side.change(each, each.die.losing(code), GAMER)
        for die in filter(GAMER.on, own.lost):  # or regaining one would bring a second reroll
            log.append(Changed(seat, die, (die.losing(code),), GAMER.name))
        for pick in picks:
            side.reroll(side.at(_places(own)[pick]), GAMER)
        return position.with_seat(seat, side.to_seat().without_skill(code))

    def describe(self, event: Answered) -> str:
        return "took a free reroll"


def _places(seat: Seat) -> list[int]:
    """Return the places of the dice that may be rerolled."""
    dice = enumerate(seat.dice)
    return [at for at, die in dice if die.skills and GAMER.on(die) and not WARRIOR.on(die)]
