"""Present a simulation's results for its page."""

from collections import defaultdict
from functools import cached_property
from math import comb

from msgspec.structs import replace

from analysis.chance_chart import ChanceChart, ChancePoint
from analysis.lab.results import PreRollChoices, SimulationResults
from buttonmen import Auxiliary
from buttonmen.dice import Row
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.position import Seat
from games.computer.odds import Odds
from games.models import ButtonCopy
from stats.charts import Scale
from stats.tables import Column, Table
from stats.win_rate import WinRate

WINS_NEEDED = 3


def match_chance(round_chance: float) -> float:
    """Return the chance of being first to `WINS_NEEDED`, if every round has the same odds."""
    return sum(
        comb(WINS_NEEDED - 1 + lost, lost) * round_chance**WINS_NEEDED * (1 - round_chance) ** lost
        for lost in range(WINS_NEEDED)
    )


class SideReport:
    """One button's win rate and best choices in a simulation."""

    def __init__(self, button: ButtonCopy, results: SimulationResults, number: int) -> None:
        self.button, self._number = button, number
        self.rate = WinRate(results.wins[number], sum(results.wins))
        self._choices: PreRollChoices = results.plans[number]

    @property
    def match(self) -> list[float]:
        """Return the chance of winning a match, and the two ends of its interval."""
        return [match_chance(each) for each in (self.rate.share or 0, *self.rate.interval)]

    @property
    def auxiliary(self) -> str:
        """Return its answer to the offer of an Auxiliary die, or "" if there was none."""
        answer = self._choices.auxiliary
        return ("Declines", "Accepts")[answer.accept] if isinstance(answer, Auxiliary) else ""

    @cached_property
    def _size_menu(self) -> SizeMenu:
        return SizeMenu(Seat(None, None, self._choices.recipe))

    @property
    def best_dice(self) -> Row:
        """Return its dice at their best sizes, or none if it had nothing to choose."""
        return self._size_menu.lineup(self._choices.sizes[0][0]) if self._choices.sizes else ()

    @property
    def best(self) -> str:
        """Return its best swing, option and Plasma choices as text, like `X = 7`."""
        choice, menu = self._choices.sizes[0][0], self._size_menu
        asked = zip(
            [*choice.swing, *menu.option_dice, *menu.plasma_dice],
            [*choice.swing.values(), *choice.options, *choice.plasma],
            strict=True,
        )
        return ", ".join(f"{question} = {answer}" for question, answer in asked)

    @cached_property
    def curves(self) -> list[ChanceChart]:
        """Return a chart of chance against size for each swing letter with several sizes tried."""
        tried = {letter: self._chances_by_size(letter) for letter in self._size_menu.letters}
        return [
            self._size_chart(letter, chances) for letter, chances in tried.items() if chances[1:]
        ]

    def _chances_by_size(self, letter: str) -> list[tuple[int, float]]:
        """Return the largest set of tried choices that differ only in this letter's size."""
        runs: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for choice, chance in self._choices.sizes:
            rest = replace(choice, swing=choice.swing | {letter: 0})
            runs[repr(rest)].append((choice.swing[letter], chance))
        longest = max(runs.values(), key=len)
        return sorted(longest)

    def _size_chart(self, letter: str, chances: list[tuple[int, float]]) -> ChanceChart:
        columns = [
            Column("size", f"Size of {letter}", lambda row: row[0]),
            Column("chance", "Simulated chance", lambda row: row[1], show=lambda c: str(Odds(c))),
        ]
        title = f"{self.button.name}'s chance of a round, by the size of {letter}"
        table = Table(f"side-{self._number + 1}-{letter}", title, columns, chances)
        chosen = self._choices.sizes[0][0].swing[letter]
        points = [
            ChancePoint(n, chance, "best" if n == chosen else "estimate") for n, chance in chances
        ]
        labels = [(size, str(size)) for size, _ in chances[:: 1 + len(chances) // 10]]
        return ChanceChart(table, points, labels, Scale.around([chance for _, chance in chances]))
