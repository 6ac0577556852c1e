"""Rolling dice."""

from msgspec.structs import replace

from buttonmen.chance import Chance, Why
from buttonmen.dice import Die


def roll(die: Die, chance: Chance, why: Why) -> Die:
    """The die with a new value. Each half of a twin rolls by itself, and a size of 0 shows 0."""
    value = 0
    for size in die.sides:
        if size:
            value += chance.pick(range(1, size + 1), why)
    return replace(die, value=value)
