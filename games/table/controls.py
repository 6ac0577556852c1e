"""The controls that a seat is offered for the decision before it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from buttonmen import Phase, Position
from buttonmen.narration import die_name
from buttonmen.phases.turns import bout_of
from buttonmen.position import Seat
from buttonmen.skills.focus import FOCUS


class Keys(NamedTuple):
    """One number to choose among several."""

    name: str
    legend: str
    options: Iterable[int]
    chosen: int | None


@dataclass(frozen=True)
class Decision:
    position: Position
    number: int
    sent: Mapping[str, object]  # what a refused form held, so that it need not be entered again

    @property
    def template(self) -> str:
        return f"games/table/decisions/{self.position.phase}.html"

    @property
    def can_pass(self) -> bool:
        return not bout_of(self.position, self.number).must_attack()

    @property
    def picks_dice(self) -> bool:
        return self.position.phase is Phase.ATTACK

    @property
    def size_keys(self) -> list[Keys]:
        return self._as_sent(_size_keys(self.position.seats[self.number]))

    @property
    def focus_keys(self) -> list[Keys]:
        return self._as_sent(_focus_keys(self.position.seats[self.number]))

    def _as_sent(self, rows: Iterable[Keys]) -> list[Keys]:
        return [row._replace(chosen=self._sent_key(row)) for row in rows]

    def _sent_key(self, row: Keys) -> int | None:
        sent = self.sent.get(row.name)
        return next((option for option in row.options if str(option) == sent), row.chosen)


def _size_keys(seat: Seat) -> Iterator[Keys]:
    """Last round's sizes are chosen to begin with."""
    last_swing = {
        letter: size
        for die in seat.lineup
        for letter, size in zip(die.letters, die.sides, strict=False)
    }
    for letter, sizes in {die.letter: die.sizes for die in seat.recipe if die.letter}.items():
        yield Keys(f"swing-{letter}", f"Sides for {letter}", sizes, last_swing.get(letter))
    for place, die in enumerate(seat.recipe):
        if die.options:
            last = seat.lineup[place].size if seat.lineup else None
            yield Keys(f"option-{place}", f"Sides for die {place + 1}, {die}", die.options, last)


def _focus_keys(seat: Seat) -> Iterator[Keys]:
    for place, die in enumerate(seat.dice):
        if FOCUS.on(die) and die.value > die.minimum:
            legend = f"Set the {die_name(die)} showing {die.value} to"
            yield Keys(f"focus-{place}", legend, range(die.minimum, die.value + 1), die.value)
