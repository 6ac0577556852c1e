"""Measures what the hard level gains by choosing sizes against a good opponent's.

For random pairs of buttons that both have sizes to choose, the first plays with its sizes chosen
each way. The rounds are played out by the batch rules, so only buttons that they follow take part.
It also measures the noise in the loss that a review shows for a choice of sizes.
"""

import argparse
from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from statistics import fmean, stdev

import numpy as np

from buttonmen import Choose, Phase, Position, RandomChance, start
from buttonmen.balance import legal_buttons
from buttonmen.computer import batch_rules as rules
from buttonmen.computer import pre_roll_choices as choices
from buttonmen.computer.die_tables import DieTables
from buttonmen.computer.move_evaluation import as_batch
from buttonmen.computer.move_outcomes import SimplePosition
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.opening_chances import Pairing, shown_chance, unrolled, win_chances
from buttonmen.computer.search import Search
from buttonmen.dice import Row
from buttonmen.lookahead_skills import needs_skill_network
from buttonmen.phases.size_choice import SizeMenu

REFERENCE_OPENINGS = 40_000


def openings(luck: Random) -> Iterator[Position]:
    """Yield the starts of games in which both seats choose sizes at once."""
    buttons = legal_buttons()
    while True:
        position, _ = start(luck.sample(buttons, 2), RandomChance(0))
        is_open = position.phase is Phase.CHOOSE and len(position.to_act) == 2
        if is_open and not needs_skill_network(position.seats):
            yield position


def old_and_new(position: Position, seat: int) -> list[Row]:
    """Return the seat's dice as chosen against mid-range sizes, and against good ones."""
    old = choices.rank_pre_roll_moves(position, seat, choices.SAMPLED_OPENINGS)[0].action
    new, menu = choices.best_pre_roll_move(position, seat), SizeMenu(position.seats[seat])
    assert isinstance(old, Choose)
    assert isinstance(new, Choose)
    return [unrolled(menu.lineup(choice)) for choice in (old, new)]


def share_won(own: Row, theirs: Row, rounds: int) -> float:
    """Play rounds in which both sides make the move that looks best, and return `own`'s share."""
    tables = DieTables(chain(own, theirs))
    search = Search(tables, trained_layers(), np.inf)
    dealt, _ = rules.roll(
        tables, as_batch(tables, [SimplePosition(own, theirs, 0, 0, True)]), rounds
    )
    side = rules.initiative(tables, dealt)  # 1 while `own` is to move; a tie is a draw
    batch, lead = dealt.turned(side < 0), 0.0
    while batch.number:
        after, parent = rules.moves(tables, batch)
        batch, side = after.select(rules.best_places(-search.estimate(after), parent)), -side
        is_over = rules.are_over(batch)
        lead += (side * (rules.results(tables, batch) - 0.5))[is_over].sum()
        batch, _ = rules.roll(tables, batch.select(np.flatnonzero(~is_over)), 1, varied=True)
        side = side[~is_over]
    return float(0.5 + lead / dealt.number)


def noise(one: Row, other: Row, theirs: Row) -> float:
    """Return how far the shown gap between two choices is from that over many more rolls.

    Those have the dice in recipe order, since the order of equal sizes also sways the network.
    """
    shown = [shown_chance(row, [theirs], Pairing()) for row in (one, other)]
    many = win_chances([(one, theirs), (other, theirs)], Pairing(), 2 * REFERENCE_OPENINGS)
    return float(abs(shown[0] - shown[1] - (many[0] - many[1])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    gains: dict[str, list[float]] = {"old": [], "new": []}
    errors = []
    for position in islice(openings(Random(options.seed)), options.pairs):
        (old, new), theirs = old_and_new(position, 0), old_and_new(position, 1)
        gain = dict.fromkeys(theirs, 0.0)
        if old != new:
            for row in gain:
                gain[row] = share_won(new, row, options.rounds) - share_won(
                    old, row, options.rounds
                )
            errors.append(noise(old, new, theirs[1]))
        for found, row in zip(gains.values(), theirs, strict=True):
            found.append(100 * gain[row])
    print(f"The choice changed for {len(errors)} of {options.pairs} pairs.")
    for name, found in gains.items():
        margin = 1.96 * stdev(found) / len(found) ** 0.5
        print(f"Points gained against the {name} choice: {fmean(found):.2f} ± {margin:.2f}")
    print(f"Noise in a gap: mean {100 * fmean(errors):.2f}, most {100 * max(errors):.2f}")


if __name__ == "__main__":
    main()
