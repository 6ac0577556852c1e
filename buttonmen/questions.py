"""The one way for a skill or special to ask its player something.

An `Asker` words a `Question` and applies its `Answer`. The table that lists it in `buttonmen.order`
says when it is asked. Pages, mail, the API and the computer see only the `Question`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, Self

from buttonmen.actions import Answer
from buttonmen.dice import Die, DieRecipe
from buttonmen.english import number_ranges
from buttonmen.events import Answered, Event
from buttonmen.position import Position
from buttonmen.randomness import Chance

Picks = tuple[int, ...]  # places among a question's options, ascending


class Option(NamedTuple):
    """One thing that can be picked. Options with equal labels have the same effect."""

    label: str
    die: Die | DieRecipe | None = None  # a page draws this in place of the label

    @classmethod
    def for_dice(cls, dice: Iterable[DieRecipe]) -> tuple[Self, ...]:
        return tuple(cls(str(die), die) for die in dice)

    @classmethod
    def for_rolled(cls, die: Die) -> Self:
        return cls(f"{die.notation} showing {die.value}", die)


@dataclass(frozen=True)
class Question:
    """A choice of some options from a list."""

    asker: str
    prompt: str  # a full sentence
    verb: str  # what is done with the options picked, such as "Swap out"
    options: tuple[Option, ...]
    fewest: int = 1
    most: int = 1
    none_label: str = ""  # the words for picking none, if `fewest` is 0
    advised: Picks | None = None  # the computer's answer, where looking ahead cannot find one
    can_wait: bool = False  # an offer that does not hold up a player's automatic pass
    about: int | None = None  # the opponent whose dice it concerns

    def prompt_naming(self, names: Sequence[str]) -> str:
        """Return the prompt, saying which opponent it concerns if there are more than two seats."""
        if self.about is None or len(names) <= 2:
            return self.prompt
        return f"{self.prompt} The opponent is {names[self.about]}."

    def answers(self) -> Iterator[Answer]:
        """Yield every legal answer, those with the fewest picks first."""
        for count in range(self.fewest, self.most + 1):
            for picks in combinations(range(len(self.options)), count):
                yield Answer(self.asker, picks)

    def refusal(self, picks: Picks) -> str | None:
        """Return why these picks are illegal, or None."""
        if not all(0 <= pick < len(self.options) for pick in picks):
            return "That is not one of the options."
        if len(set(picks)) < len(picks):
            return "Pick each option only once."
        if not self.fewest <= len(picks) <= self.most:
            return f"Pick {number_ranges(range(self.fewest, self.most + 1))}, not {len(picks)}."
        return None

    def labels(self, picks: Picks) -> list[str]:
        return [self.options[pick].label for pick in picks]


class Asker(ABC):
    """The part of a skill or special that asks a question, and acts on the answer."""

    name: str  # stored in positions, actions and events, so it never changes
    repeats = False  # it is asked again until it has no question. `Seat.answered` counts the times
    once_a_game = False  # picking an option uses it up, so the computer saves it for a real gain

    @abstractmethod
    def ask(self, position: Position, seat: int) -> Question | None:
        """Return the question for this seat, or None. It may use only what the seat can see."""

    @abstractmethod
    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        """Apply a legal answer. Log `Answered`, or only `Decided` if the answer is secret."""

    def describe(self, event: Answered) -> str:
        """Return what the player did, in a few words that follow their name."""
        raise NotImplementedError(f"{self.name} does not log its answers.")
