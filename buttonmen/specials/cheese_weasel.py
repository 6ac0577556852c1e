"""Cheese Weasel's special: a reroll of either die of a matching pair."""

from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen.dice import Row
from buttonmen.events import Answered, Event
from buttonmen.position import Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.rolling import RerollRules
from buttonmen.skills.warrior import WARRIOR
from buttonmen.specials.base import Special
from buttonmen.working_seat import WorkingSeat

CHEESE_WEASEL = Special(
    "cheese-weasel",
    "Once a round, before he moves, if a die of his shows the same value as one of the "
    "opponent's, he may reroll either of them.",
    rulings=(
        "It is an ordinary reroll, so Mood, Mighty and the like act. Whether he may pass is judged "
        "afterwards.",
        "A Warrior that is not yet in play is no part of a pair.",
        "With more than two players he must be in the ring, and the other die must be there too.",
    ),
    is_extra=True,
    acts_on_turn=True,
)


@dataclass(frozen=True)
class MatchingReroll(Asker):
    reroll: RerollRules
    name = "Cheese Weasel"

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        if not own.has_special(CHEESE_WEASEL.key) or own.special_used or seat not in position.ring:
            return None
        options = tuple(
            Option(f"{'your' if owner == seat else 'their'} {Option.for_rolled(die).label}")
            for owner, place in self._paired(position, seat)
            for die in [position.seats[owner].dice[place]]
        )
        prompt = "Once a round, you may reroll either die of a matching pair before you move."
        return Question(self.name, prompt, "Reroll", options) if options else None

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        owner, place = self._paired(position, seat)[picks[0]]
        log.append(Answered(seat, self.name))
        side = WorkingSeat(owner, position.seats[owner], self.reroll, chance, log)
        side.reroll(side.at(place), self)
        position = position.with_seat(owner, side.to_seat())
        return position.with_seat(seat, replace(position.seats[seat], special_used=True))

    def describe(self, event: Answered) -> str:
        return "rerolled a matching die"

    def _paired(self, position: Position, seat: int) -> list[tuple[int, int]]:
        """Return the seat and place of each die that is in a pair, the mover's first."""
        rows = {n: position.seats[n].dice for n in (seat, position.facing(seat))}
        shared = set.intersection(*map(self._values, rows.values()))
        return [
            (owner, place)
            for owner, row in rows.items()
            for place, die in enumerate(row)
            if die.value in shared and not WARRIOR.on(die)
        ]

    def _values(self, row: Row) -> set[int]:
        return {die.value for die in row if not WARRIOR.on(die)}
