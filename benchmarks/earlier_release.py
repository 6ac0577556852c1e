"""The hard level of another checkout, as a player. It runs in a process of its own.

Positions and moves go to and fro in their stored form, one to a line. That process runs this file,
with the other checkout's `buttonmen`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

from buttonmen import Action, Button, Position, storage
from buttonmen.catalogue import published_sets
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
        # The tournament-legal buttons that it can play.
        self.buttons = {Button(*each) for each in json.loads(self.stdout.readline())}

    def __call__(self, position: Position, seat: int, random: Random) -> Action:
        print(json.dumps([storage.dump(position), seat]), file=self.stdin, flush=True)
        return storage.load_action(json.loads(self.stdout.readline()))


def serve() -> None:
    """Print the buttons that can be played, and then a move for each position that is read."""
    entries = (entry for each in published_sets() for entry in each.buttons)
    legal = (each for each in entries if each.tournament_legal and not each.waits_for)
    print(json.dumps([(each.name, each.recipe, each.special) for each in legal]), flush=True)
    for stored, seat in map(json.loads, sys.stdin):
        action = PLAYERS["hard"](storage.load_position(stored), seat, Random(0))
        print(json.dumps(storage.dump(action)), flush=True)


if __name__ == "__main__":
    serve()
