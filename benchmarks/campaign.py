"""Measures how often a stand-in for the player wins each fight of the campaign.

The stand-in is one level of the computer. It gets each fight's button, length and handicap.
"""

import argparse
import sys
from statistics import fmean

from benchmarks.computer_rounds import with_margin
from buttonmen.computer import PLAYERS
from buttonmen.simulation import simulate
from learning.campaign.opponents import Opponent, all_factions, all_opponents


def results_against(opponent: Opponent, stand_in: str, games: int, seed: int) -> list[float]:
    """Play the fight so many times, and return 1 for each win and 0 for each loss."""
    players = [PLAYERS[stand_in], PLAYERS[opponent.level]]
    own_seed = seed * 1000 + opponent.number
    ends = simulate(opponent.buttons, games, own_seed, opponent.rules, players)
    return [float(end.wins[0] >= opponent.wins_needed[0]) for end in ends]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stand-in", choices=PLAYERS, default="medium")
    parser.add_argument("--games", type=int, default=100, help="for each opponent")
    parser.add_argument("--seed", type=int, default=2, help="the fights were tuned on 1")
    parser.add_argument("--only", nargs="+", choices=all_opponents(), metavar="SLUG")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")

    means = []
    for faction in all_factions():
        together = []
        for each in faction.opponents:
            if not options.only or each.slug in options.only:
                results = results_against(each, options.stand_in, options.games, options.seed)
                together += results
                terms = f"{each.level:8}{each.wins_needed[0]}-{each.wins_needed[1]}"
                print(f"{each.number:3} {each.name:22}{terms}  {with_margin(results)}", flush=True)
        if together:
            print(f"{faction.name:39}{with_margin(together)}\n")
            means.append(fmean(together))
    return means != sorted(means, reverse=True)  # fail if a faction is easier than the one before


if __name__ == "__main__":
    sys.exit(main())
