"""A button's simulated win rate against tournament-legal buttons. Importing this loads NumPy.

The `quick` player plays both sides. Each game depends only on the seed, the button's recipe and
special, and the game's number, so a run can be split into batches and their results added up.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, islice
from random import Random
from typing import NamedTuple

from buttonmen.catalogue import published_sets
from buttonmen.computer import PLAYERS
from buttonmen.position import Button
from buttonmen.simulation import simulate
from buttonmen.win_rates import BALANCED, GAMES, TOLERATED, WinRate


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
    return WinRate.of_game(end.winner, matchup.seat)
