"""Measures the computer in the team formats, against the hard level of another checkout.

Each deal of four random buttons plays a Tag-Team match of three rounds from each side, with the
same seed. Then each version plays Fifth Wheel matches in all five seats, on the same deals.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean, median

from rich.progress import track

from benchmarks.computer import MAX_MS, Trial
from benchmarks.computer_rounds import with_margin
from benchmarks.earlier_release import EarlierHard
from buttonmen import Action, Button, Position, Rules
from buttonmen.balance import legal_buttons
from buttonmen.computer import PLAYERS
from buttonmen.simulation import Player, simulate

TARGET_WIN_RATE = 0.6


def tag_team_result(buttons: Sequence[Button], ours: Player, theirs: Player, seed: int) -> float:
    """Play a match from each side, and return our mean result. A draw counts half."""
    results = []
    for team, players in enumerate([(ours, theirs), (theirs, ours)]):
        (end,) = simulate(buttons, 1, seed, Rules("tag-team"), players * 2)
        results.append(0.5 if end.winner is None else end.winner == team)
    return fmean(results)


def fifth_wheel_length(buttons: Sequence[Button], player: Player, seed: int) -> tuple[int, int]:
    """Play a match, and return how many moves it took, and how many its longest round did."""
    rounds = []

    def counted(position: Position, seat: int, random: Random) -> Action:
        rounds.append(position.round)
        return player(position, seat, random)

    next(simulate(buttons, 1, seed, Rules("fifth-wheel"), [counted] * 5))
    return len(rounds), max(map(rounds.count, set(rounds)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--level", choices=PLAYERS, default="hard")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--fifth-wheels", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    trial = Trial(options.level, options.seed)
    with EarlierHard(options.checkout) as earlier:
        buttons = earlier.playable(legal_buttons())

        def deals(count: int, seats: int) -> list[tuple[list[Button], int]]:
            luck = Random(f"{options.seed} {seats}")
            return [(luck.sample(buttons, seats), luck.getrandbits(32)) for _ in range(count)]

        results = [
            tag_team_result(deal, trial.timed, earlier, seed)
            for deal, seed in track(deals(options.deals, 4))
        ]
        print(f"Tag-Team, {len(buttons)} buttons: won {with_margin(results)} of {2 * len(results)}")
        fifth_wheels = deals(options.fifth_wheels, 5)
        for name, player in ("before", earlier), ("now", trial.timed):
            if found := [fifth_wheel_length(deal, player, seed) for deal, seed in fifth_wheels]:
                matches, rounds = zip(*found, strict=True)
                print(
                    f"Fifth Wheel {name}: median {median(matches):.0f} moves, "
                    f"worst {max(matches)}, longest round {max(rounds)}"
                )
    times = trial.times
    print(f"{len(times)} decisions: mean {fmean(times):.0f} ms, slowest {max(times):.0f} ms")
    return fmean(results) < TARGET_WIN_RATE or max(times) > MAX_MS


if __name__ == "__main__":
    sys.exit(main())
