"""How many sides a recipe's dice can have in all, whatever sizes are chosen."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from buttonmen.dice import SWING_SIZES, Recipe


def fixed_sides(recipe: Recipe) -> int:
    """Return the total of the sizes that are not chosen: all but swing and option sizes."""
    return sum(half for die in recipe for half in die.halves if isinstance(half, int))


def swing_counts(recipe: Recipe) -> dict[str, int]:
    """Return how often each swing letter occurs. Both halves of a twin count."""
    return dict(Counter(half for die in recipe for half in die.halves if isinstance(half, str)))


def possible_totals(recipe: Recipe) -> list[int]:
    """Return every total of sides that the recipe can come to, ascending."""
    choices: list[Iterable[int]] = [die.options for die in recipe if die.options]
    for letter, count in swing_counts(recipe).items():
        choices.append([size * count for size in SWING_SIZES[letter]])
    totals = {fixed_sides(recipe)}
    for choice in choices:
        totals = {total + more for total, more in product(totals, choice)}
    return sorted(totals)
