"""The hard level of another checkout, as a player. It runs in a process of its own.

Positions and moves go to and fro in their stored form, one to a line. That process runs this file,
with the other checkout's `buttonmen`.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

from buttonmen import Action, Button, Position, RandomChance, start, storage
from buttonmen.computer import PLAYERS


class EarlierHard(subprocess.Popen):
    """A player, and a context manager that ends its process."""

    def __init__(self, checkout: Path) -> None:
        if not (checkout / "buttonmen" / "computer").is_dir():
            raise SystemExit(f"{checkout} is not a checkout: it has no buttonmen/computer.")
        super().__init__(
            [sys.executable, "-P", __file__],
            env={**os.environ, "PYTHONPATH": str(checkout)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def playable(self, buttons: Iterable[Button]) -> list[Button]:
        """Return those of the buttons whose recipes and specials it can play."""
        return [each for each in buttons if self._ask("can_play", each.recipe, each.special)]

    def __call__(self, position: Position, seat: int, random: Random) -> Action:
        return storage.load_action(self._ask("move", storage.dump(position), seat))

    def _ask(self, *question: object) -> Any:
        print(json.dumps(question), file=self.stdin, flush=True)
        return json.loads(self.stdout.readline())


def can_play(recipe: str, special: str) -> bool:
    try:
        start([Button(name, recipe, special) for name in "AB"], RandomChance(0))
    except ValueError:
        return False
    return True


def move(stored: object, seat: int) -> object:
    return storage.dump(PLAYERS["hard"](storage.load_position(stored), seat, Random(0)))


def serve() -> None:
    """Print the answer to each question that is read."""
    for name, *arguments in map(json.loads, sys.stdin):
        print(json.dumps({"can_play": can_play, "move": move}[name](*arguments)), flush=True)


if __name__ == "__main__":
    serve()
