"""Measures how even the pairs of buttons are that "Find me an opponent" gives on a new site.

    python -m benchmarks.matched_buttons

Pairs with like recipes, and for comparison any two buttons, play live games with the same computer
player on both sides.
"""

import argparse
from random import Random
from statistics import fmean

from buttonmen import Button, Rules, simulate
from buttonmen.balance import legal_buttons
from buttonmen.computer import PLAYERS
from matchmaking.recipe_likeness import are_alike, is_simple


def win_rate(pair: tuple[Button, Button], games: int, level: str, seed: int) -> float:
    ends = simulate(pair, games, seed, Rules(wins_needed=(2, 2)), [PLAYERS[level]] * 2)
    return fmean(0.5 if end.winner is None else end.winner == 0 for end in ends)


def typical_advantage(rates: list[float], games: int) -> float:
    """Return the root mean square of the true distances from 50%, with sampling error taken out."""
    squares = fmean((rate - 0.5) ** 2 - rate * (1 - rate) / (games - 1) for rate in rates)
    return max(squares, 0) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--level", choices=PLAYERS, default="greedy")
    options = parser.parse_args()

    luck = Random(1)
    legal = [button for button in legal_buttons() if not button.special]
    simple = [button for button in legal if is_simple(button.recipe)]
    for name, pool, fits in [
        ("Any two", legal, lambda *_: True),
        ("Matched", legal, are_alike),
        ("Matched for a newcomer", simple, are_alike),
    ]:
        partners = {
            one: [other for other in pool if other != one and fits(one.recipe, other.recipe)]
            for one in pool
        }
        usable = [button for button in pool if partners[button]]
        pairs = [(one, luck.choice(partners[one])) for one in luck.choices(usable, k=options.pairs)]
        rates = [win_rate(pair, options.games, options.level, n) for n, pair in enumerate(pairs)]
        print(
            f"{name}: {len(usable)} buttons in {sum(map(len, partners.values())) // 2} pairs; "
            f"the better typically wins {0.5 + typical_advantage(rates, options.games):.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
