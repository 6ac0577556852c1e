"""Measures the hard level in duels, against the hard level of another checkout.

Each random pair of buttons plays one round from each side, with the same luck. In the pairs with
skills, both buttons have one of `HARDEST_SKILLS`. Plain buttons have no skill or special.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

from rich.progress import track

from benchmarks.computer import Trial, skills_in
from benchmarks.computer_rounds import with_margin
from benchmarks.earlier_release import EarlierHard
from buttonmen import Button
from training.matchups import HARDEST_SKILLS, buttons_with, playable_buttons

TARGET_WIN_RATE = 0.55


def results(trial: Trial, buttons: Sequence[Button], pairs: int) -> list[float]:
    """Play so many pairs, and return the level's mean result in each."""
    return [trial.play(trial.luck.sample(buttons, 2)) for _ in track(range(pairs))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--plain-pairs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    with EarlierHard(options.checkout) as earlier:
        trial, is_met = Trial("hard", options.seed, earlier), True
        if options.pairs:
            buttons = earlier.playable(buttons_with(*HARDEST_SKILLS))
            found = results(trial, buttons, options.pairs)
            for skill in HARDEST_SKILLS:
                if len(some := trial.by_skill[skill]) > 1:
                    print(f"{skill:16}{2 * len(some):6} rounds  {with_margin(some)}")
            print(f"{len(buttons)} with skills: {with_margin(found)} of {2 * len(found)} rounds")
            is_met = fmean(found) >= TARGET_WIN_RATE
        if options.plain_pairs:
            plain = [each for each in playable_buttons() if not (skills_in(each) or each.special)]
            buttons = earlier.playable(plain)
            found = results(trial, buttons, options.plain_pairs)
            print(f"{len(buttons)} plain buttons: {with_margin(found)} of {2 * len(found)} rounds")
            is_met &= fmean(found) + 2 * stdev(found) / len(found) ** 0.5 >= 0.5
    return not (trial.report_cost() and is_met)


if __name__ == "__main__":
    sys.exit(main())
