"""A button's simulated win rate against tournament-legal buttons. Importing this loads NumPy.

The `quick` player plays both sides. Each game depends only on the seed, the button's recipe and
special, and the game's number, so a run can be split into batches and their results added up.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, islice
from math import sqrt
from random import Random
from typing import NamedTuple

from buttonmen.base_struct import FrozenStruct
from buttonmen.catalogue import published_sets
from buttonmen.computer import PLAYERS
from buttonmen.position import Button
from buttonmen.simulation import simulate

GAMES = 200  # in one button's check
BALANCED = (0.40, 0.60)  # the win rates that pass
TOLERATED = (0.33, 0.67)  # of many buttons, one in ten may fail, if it is within these

_Z = 1.96  # standard errors in a 95% margin


class WinRate(FrozenStruct, frozen=True):
    """The results of a button's simulated games. Add two together with `+`."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __add__(self, other: "WinRate") -> "WinRate":
        return WinRate(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def rate(self) -> float:
        """The share of games won, a draw counting half. With no games it is a half."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def margin(self) -> float:
        """The 95% margin of error of `rate`, by Agresti and Coull's method."""
        games = self.games + _Z**2
        rate = (self.rate * self.games + _Z**2 / 2) / games
        return _Z * sqrt(rate * (1 - rate) / games)

    @property
    def passes(self) -> bool:
        """True if at least `GAMES` games were played, and the rate is within `BALANCED`."""
        return self.games >= GAMES and self.is_within(BALANCED)

    def is_within(self, bounds: tuple[float, float]) -> bool:
        return bounds[0] <= self.rate <= bounds[1]


class Matchup(NamedTuple):
    """One game of a button's check."""

    buttons: tuple[Button, Button]  # by seat
    seat: int  # of the button that is checked
    seed: int


@cache
def legal_buttons() -> tuple[Button, ...]:
    """Return the published buttons that are tournament legal and playable."""
    entries = (entry for each in published_sets() for entry in each.buttons)
    playable = (entry for entry in entries if entry.tournament_legal and not entry.waits_for)
    return tuple(Button(entry.name, entry.recipe, entry.special) for entry in playable)


def matchups(button: Button, seed: int) -> Iterator[Matchup]:
    """Yield the button's games without end, in alternate seats.

    It meets every legal button once, in random order, before it meets any again.
    """
    random, numbers = Random(f"{seed} {button.recipe} {button.special}"), count()
    while True:
        for opponent in random.sample(legal_buttons(), len(legal_buttons())):
            seat = next(numbers) % 2
            buttons = (opponent, button) if seat else (button, opponent)
            yield Matchup(buttons, seat, random.getrandbits(64))


def win_rate(button: Button, games: int = GAMES, *, seed: int, start: int = 0) -> WinRate:
    """Play `games` of the button's games, after skipping the first `start`."""
    return sum(map(_play, islice(matchups(button, seed), start, start + games)), WinRate())


def meets_standard(results: Iterable[WinRate]) -> bool:
    """Return True if nine in ten of the buttons are within `BALANCED`, and all in `TOLERATED`."""
    results = list(results)
    balanced = sum(each.is_within(BALANCED) for each in results)
    return 10 * balanced >= 9 * len(results) and all(each.is_within(TOLERATED) for each in results)


def _play(matchup: Matchup) -> WinRate:
    (end,) = simulate(matchup.buttons, 1, matchup.seed, players=[PLAYERS["quick"]] * 2)
    if end.winner is None:
        return WinRate(draws=1)
    return WinRate(wins=1) if end.winner == matchup.seat else WinRate(losses=1)
