"""Finding small changes to a recipe's sizes that should bring its win rate to a half."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from math import exp
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import Button, RecipeError, parse_recipe
from training.tuning.estimates import GUESS_SLOPE, guess, log_odds

STANDARD_SIZES = (1, 2, 4, 6, 8, 10, 12, 16, 20, 30)
RARE_SIZES = {1, 2, 16, 30}
SWING_LETTERS, SWING_COST = "TVWXYZ", 2
MAX_STEPS, MAX_CHANGED_DICE = 2, 3
STEPS_PER_POINT = 0.6  # what missing a half by a percentage point is taken to cost

_SIZE = re.compile(r"\d+(?=[^()]*\))")  # a number between brackets
_SWING = re.compile(r"[P-Z](?=[^()]*\))")


class _Change(NamedTuple):
    place: int
    die: str
    cost: float  # in steps from one standard size to the next
    gain: float  # in log odds


def suggestions(button: Button, rate: float, most: int = 3) -> list[tuple[str, float]]:
    """Return recipes with the same skills, each with its expected win rate, best first."""
    dice = button.recipe.split()
    by_die = [list(_changes(button, place)) for place in range(len(dice))]
    found = {}
    for count in range(1, MAX_CHANGED_DICE + 1):
        for changes in (each for some in combinations(by_die, count) for each in product(*some)):
            new = {change.place: change.die for change in changes}
            changed = [new.get(place, die) for place, die in enumerate(dice)]
            expected = 1 / (1 + exp(-log_odds(rate) - sum(change.gain for change in changes)))
            cost = sum(change.cost for change in changes) + _disorder(changed)
            cost += STEPS_PER_POINT * 100 * abs(expected - 0.5)
            found[cost, " ".join(changed)] = expected
    return [(recipe, found[cost, recipe]) for cost, recipe in sorted(found)[:most]]


def _changes(button: Button, place: int) -> Iterator[_Change]:
    dice = button.recipe.split()
    for die, cost in _resized(dice[place]):
        changed = replace(button, recipe=" ".join([*dice[:place], die, *dice[place + 1 :]]))
        try:
            parse_recipe(changed.recipe)
        except RecipeError:
            continue
        yield _Change(place, die, cost, GUESS_SLOPE * (guess(changed) - guess(button)))


def _resized(die: str) -> Iterator[tuple[str, float]]:
    """Yield the die with another size or swing letter, and the cost. Equal twins stay equal."""
    if swing := _SWING.search(die):
        for letter in SWING_LETTERS.replace(swing[0], ""):
            yield _SWING.sub(letter, die), SWING_COST
    sizes = [int(size) for size in _SIZE.findall(die)]
    for size in dict.fromkeys(sizes):
        smaller = [each for each in reversed(STANDARD_SIZES) if each < size]
        larger = [each for each in STANDARD_SIZES if each > size]
        for steps, new in (*enumerate(smaller[:MAX_STEPS], 1), *enumerate(larger[:MAX_STEPS], 1)):
            if new not in sizes:
                text = re.sub(rf"(?<!\d){size}(?!\d)(?=[^()]*\))", str(new), die)
                yield text, steps + 0.5 * (new in RARE_SIZES)


def _disorder(dice: list[str]) -> int:
    """Return how many dice are smaller than the one before."""
    sizes = [sum(map(int, found)) for die in dice if (found := _SIZE.findall(die))]
    return sum(after < before for before, after in pairwise(sizes))
