"""Measures a computer level's win rate against the greedy player, and its time to decide.

Each pair of tournament-legal buttons plays one round from each side, with the same luck. Skills
that the random pairs seldom meet get pairs of their own, which stay out of the overall figure.
"""

import argparse
import resource
import sys
from collections import defaultdict
from random import Random
from statistics import fmean, quantiles
from time import process_time

from rich.progress import track

from benchmarks.computer_rounds import first_round, with_margin
from buttonmen import Action, Button, Position, parse_recipe
from buttonmen.balance import legal_buttons
from buttonmen.computer import PLAYERS
from buttonmen.die_properties import in_play, skills_of
from buttonmen.simulation import Player

TARGET_WIN_RATE, MAX_MS, MAX_MB = 0.6, 300, 200


def skills_in(button: Button) -> set[str]:
    recipe = in_play(parse_recipe(button.recipe)) if button.recipe else ()
    return {skill.name for die in recipe for skill in skills_of(die)}


class Trial:
    def __init__(self, level: str, seed: int, rival: Player = PLAYERS["greedy"]) -> None:
        self.player, self.rival, self.luck = PLAYERS[level], rival, Random(seed)
        self.times: list[float] = []
        self.by_skill: dict[str, list[float]] = defaultdict(list)

    def timed(self, position: Position, seat: int, luck: Random) -> Action:
        began = process_time()
        action = self.player(position, seat, luck)
        self.times.append(1000 * (process_time() - began))
        return action

    def play(self, pair: list[Button]) -> float:
        """Play a round from each side with these buttons, and return the level's mean result."""
        seed = self.luck.getrandbits(32)
        first = first_round(pair, [self.timed, self.rival], seed)
        second = 1 - first_round(pair, [self.rival, self.timed], seed)
        for skill in skills_in(pair[0]) | skills_in(pair[1]) or {"No skills"}:
            self.by_skill[skill].append((first + second) / 2)
        return (first + second) / 2

    def report_cost(self) -> bool:
        """Print the time and memory that the decisions took, and return True if within limits."""
        times, megabytes = self.times, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(
            f"{len(times)} decisions: mean {fmean(times):.0f} ms, "
            f"99% under {quantiles(times, n=100)[-1]:.0f} ms, slowest {max(times):.0f} ms. "
            f"The process peaked at {megabytes:.0f} MB."
        )
        return max(times) <= MAX_MS and megabytes <= MAX_MB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=PLAYERS, default="hard")
    parser.add_argument("--pairs", type=int, default=600)
    parser.add_argument("--pairs-a-skill", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    buttons, trial = legal_buttons(), Trial(options.level, options.seed)
    results = [trial.play(trial.luck.sample(buttons, 2)) for _ in track(range(options.pairs))]
    for skill in sorted(set().union(*map(skills_in, buttons))):
        holders = [button for button in buttons if skill in skills_in(button)]
        while len(trial.by_skill[skill]) < options.pairs_a_skill:
            trial.play([trial.luck.choice(holders), trial.luck.choice(buttons)])

    for skill, some in sorted(trial.by_skill.items()):
        if len(some) > 1:
            print(f"{skill:16}{2 * len(some):6} rounds  {with_margin(some)}")
    print(f"{'Random pairs':16}{2 * len(results):6} rounds  {with_margin(results)}")
    return not trial.report_cost() or fmean(results) < TARGET_WIN_RATE


if __name__ == "__main__":
    sys.exit(main())
