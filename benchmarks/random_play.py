"""Measures attacks a second in random play of Avis against Hammer, listing every legal move.

python -m benchmarks.random_play
"""

import sys
from random import Random
from statistics import median
from time import process_time

from buttonmen import Attack, Button, RandomChance, apply, legal_actions, start

BUTTONS = [Button("Avis", "(4) (4) (10) (12) (X)"), Button("Hammer", "(6) (12) (20) (20) (X)")]
GAMES = 300
RUNS = 7
TARGET = 8_500


def attacks_a_second(seed: int) -> float:
    random, chance = Random(seed), RandomChance(seed)
    attacks, began = 0, process_time()
    for _ in range(GAMES):
        position = start(BUTTONS, chance).position
        while position.to_act:
            seat = position.to_act[0]
            action = random.choice(list(legal_actions(position, seat)))
            position = apply(position, seat, action, chance).position
            attacks += isinstance(action, Attack)
    return attacks / (process_time() - began)


def main() -> int:
    rates = [attacks_a_second(seed) for seed in range(RUNS)]
    print(
        f"{median(rates):,.0f} attacks a second: the median of {RUNS} runs of {GAMES} games, "
        f"from {min(rates):,.0f} to {max(rates):,.0f}. The target is {TARGET:,}."
    )
    return median(rates) < TARGET


if __name__ == "__main__":
    sys.exit(main())
