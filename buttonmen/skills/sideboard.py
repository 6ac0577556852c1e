"""The Sideboard die skill."""

from itertools import product

from msgspec.structs import replace

from buttonmen.dice import Recipe
from buttonmen.events import Answered, Event
from buttonmen.position import Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.skill_definition import Skill
from buttonmen.skills.reserve import RESERVE

SIDEBOARD = Skill(
    "S",
    "Sideboard",
    "Starts out of play. After you lose a round, you may swap it for one of your other dice.",
    notes=("A drawn round allows no swap.",),
    rulings=(
        "You make one swap at most for each loss, in the open, after any Reserve die has come in "
        "and before sizes are chosen.",
        "The die that you take out becomes the Sideboard die, so a later loss can bring it back.",
        "A die that is still in Reserve cannot be swapped, in or out.",
    ),
    sits_out=True,
)


class Swap(Asker):
    """Asks a round's loser which die, if any, to swap for a Sideboard die."""

    name = SIDEBOARD.name

    def ask(self, position: Position, seat: int) -> Question | None:
        recipe = position.seats[seat].recipe
        swaps = [(recipe[out], recipe[at].losing(SIDEBOARD.code)) for out, at in _swaps(recipe)]
        if not swaps:
            return None
        if len({spare for _, spare in swaps}) == 1:
            prompt = f"You may swap one of these dice for your Sideboard {swaps[0][1]}."
            options = Option.for_dice(out for out, _ in swaps)
        else:
            prompt = "You may swap one die for a Sideboard die."
            options = tuple(Option(f"{out} for {spare}") for out, spare in swaps)
        return Question(self.name, prompt, "Swap out", options, fewest=0, none_label="Swap none")

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        if not picks:
            log.append(Answered(seat, self.name))
            return position
        own = position.seats[seat]
        recipe, (out, spare) = list(own.recipe), _swaps(own.recipe)[picks[0]]
        recipe[spare] = recipe[spare].losing(SIDEBOARD.code)
        log.append(Answered(seat, self.name, (recipe[out], recipe[spare])))
        recipe[out] = replace(recipe[out], skills=SIDEBOARD.code + recipe[out].skills)
        return position.with_seat(seat, replace(own, recipe=tuple(recipe)))

    def describe(self, event: Answered) -> str:
        if not event.dice:
            return "swapped no die"
        return f"swapped out {event.dice[0]} for {event.dice[1]}"


def _swaps(recipe: Recipe) -> list[tuple[int, int]]:
    """Return the places of each die in play, paired with those of each distinct Sideboard die."""
    spares = {die: at for at, die in enumerate(recipe) if SIDEBOARD.on(die) and not RESERVE.on(die)}
    playing = (at for at, die in enumerate(recipe) if not SIDEBOARD.on(die) and not RESERVE.on(die))
    return list(product(playing, spares.values())) if spares else []


SWAP = Swap()
