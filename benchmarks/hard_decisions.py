"""Measures the time and memory of the hard level's slowest decisions, each with empty caches."""

import sys
from functools import partial
from random import Random
from statistics import median

from benchmarks.computer import MAX_MB, MAX_MS
from benchmarks.hard_positions import known_positions, megabytes, milliseconds
from buttonmen.computer import PLAYERS
from tests.support.notation import new_game, show, table

# For choosing sizes.
RECIPES = {
    "Five swing letters": "(P) (U) (Z) (X) (S)",
    "Twin swings": "(Z,Z) (U,U) (P,P)",
    "Eleven option dice": "(1/18) " * 11,
}


def main() -> int:
    games = {
        name: table(show(own), show(theirs)) for name, (own, theirs) in known_positions().items()
    }
    games |= {name: new_game(recipe, recipe) for name, recipe in RECIPES.items()}
    within = True
    for name, game in games.items():
        decide = partial(PLAYERS["hard"], game.position, 0, Random(0))
        time, memory = median(milliseconds(decide) for _ in range(3)), megabytes(decide)
        print(f"{time:6.1f} ms {memory:5.1f} MB  {name}")
        within &= time < MAX_MS and memory < MAX_MB
    return not within


if __name__ == "__main__":
    sys.exit(main())
