"""Measures how well simulated button strength agrees with people's results.

    python -m benchmarks.button_strength FILE

FILE is a CSV with the columns `button`, `games` and `wins` and one row for each button, such as
this site's /stats/buttons.csv?format=duel. Each tournament-legal button with enough games plays
whole games against others of them, since Reserve dice and the loser's new sizes come only after
the first round.
"""

import argparse
import csv
from collections import defaultdict
from math import atanh, tanh
from pathlib import Path
from random import Random
from statistics import correlation, fmean

from rich.progress import track

from buttonmen import Button, parse_recipe, simulate
from buttonmen.balance import legal_buttons
from buttonmen.computer import PLAYERS

MIN_GAMES = 200


def is_plain(button: Button) -> bool:
    return not button.special and not any(die.skills for die in parse_recipe(button.recipe))


def ranks(values: list[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def spearman(one: list[float], other: list[float]) -> str:
    """Return Spearman's correlation as text, with its 95% interval by Fisher's transformation."""
    found, reach = correlation(ranks(one), ranks(other)), 1.96 * (1.06 / (len(one) - 3)) ** 0.5
    return f"{found:.2f} ({tanh(atanh(found) - reach):.2f} to {tanh(atanh(found) + reach):.2f})"


def simulated(buttons: list[Button], opponents: int, level: str) -> dict[Button, float]:
    """Return each button's win rate in simulated games against random opponents."""
    luck, results = Random(1), defaultdict(list)
    for _ in track(range(opponents)):
        order = luck.sample(buttons, len(buttons))
        for pair in zip(order[::2], order[1::2], strict=False):
            (end,) = simulate(pair, 1, luck.getrandbits(32), players=[PLAYERS[level]] * 2)
            for seat, button in enumerate(pair):
                results[button].append(0.5 if end.winner is None else end.winner == seat)
    return {button: fmean(results[button]) for button in buttons}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--opponents", type=int, default=30)
    parser.add_argument("--level", choices=PLAYERS, default="quick")
    options = parser.parse_args()

    with options.file.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if int(row["games"]) >= MIN_GAMES]
    people = {row["button"]: int(row["wins"]) / int(row["games"]) for row in rows}
    buttons = [button for button in legal_buttons() if button.name in people]
    rates = simulated(buttons, options.opponents, options.level)
    for name, some in [("All", buttons), ("No skills", [b for b in buttons if is_plain(b)])]:
        agreement = spearman([rates[each] for each in some], [people[each.name] for each in some])
        print(f"{name}: {len(some)} buttons, Spearman {agreement}")


if __name__ == "__main__":
    main()
