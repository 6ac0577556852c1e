"""Tell whether two recipes are so alike that neither has much of an advantage."""

from functools import lru_cache
from math import log
from typing import NamedTuple

from buttonmen import parse_recipe
from buttonmen.dice import DieRecipe

# Sizes are compared by their logarithms: a d6 for a d4 is 0.41, and a d12 for a d10 is 0.18.
MAX_TOTAL_DIFFERENCE = 1.3
MAX_NET_DIFFERENCE = 0.3  # a larger die in one place makes up for a smaller one in another


class _DieOutline(NamedTuple):
    """What must be the same in a die's counterpart, and the logarithms of its range of sizes."""

    kind: str
    smallest: float
    largest: float


def are_alike(recipe: str, other: str) -> bool:
    """Return True if each die has a counterpart with the same skills, and the sizes even out."""
    own, theirs = _outline(recipe), _outline(other)
    if [die.kind for die in own] != [die.kind for die in theirs]:
        return False
    differences = [
        difference / 2
        for one, two in zip(own, theirs, strict=True)
        for difference in (one.smallest - two.smallest, one.largest - two.largest)
    ]
    total, net = sum(map(abs, differences)), abs(sum(differences))
    return total <= MAX_TOTAL_DIFFERENCE and net <= MAX_NET_DIFFERENCE


def is_simple(recipe: str) -> bool:
    """Return True if the recipe has only ordinary and swing dice, with no skills."""
    return all(
        len(die.halves) == 1 and not (die.skills or die.plasma) for die in parse_recipe(recipe)
    )


@lru_cache(maxsize=1024)
def _outline(recipe: str) -> list[_DieOutline]:
    """Return the recipe's dice, sorted so that counterparts in two recipes line up."""
    return sorted(map(_die_outline, parse_recipe(recipe)))


def _die_outline(die: DieRecipe) -> _DieOutline:
    kind = repr(
        (sorted(die.skills), die.plasma, die.worth, die.wild, len(die.halves), bool(die.letter))
    )
    sizes = [max(die.sized(choice).size, 1) for choice in die.sizes or [0]]
    return _DieOutline(kind, log(min(sizes)), log(max(sizes)))
