"""The specials of buttons whose recipe is drawn at random, once for a game."""

from collections.abc import Sequence
from functools import partial

from buttonmen.randomness import Chance, DrawReason
from buttonmen.specials.base import Special

PLAIN_SIZES = (4, 6, 8, 10, 12, 20)
SWING_LETTERS = "RSTUVWXYZ"
FOR_ANY_DIE = "BbcfIJkMHnopqG#szdg^tvh"
FOR_THE_SWING_DIE = "?&"


def _plain_dice(chance: Chance, count: int) -> list[str]:
    """Return the notation of `count` dice of random sizes, smallest first."""
    sizes = sorted(chance.pick(PLAIN_SIZES, DrawReason.RECIPE) for _ in range(count))
    return [f"({size})" for size in sizes]


def _distinct_indices(chance: Chance, among: int, count: int) -> list[int]:
    """Draw `count` different random numbers below `among`."""
    picked: list[int] = []
    for _ in range(count):
        picked.append(chance.pick([n for n in range(among) if n not in picked], DrawReason.RECIPE))
    return picked


def _with_skills(chance: Chance, bare: Sequence[str], pool: str, count: int) -> str:
    """Return a recipe of these dice with `count` different skills from `pool` spread over them."""
    dice = list(bare)
    for code in (pool[index] for index in _distinct_indices(chance, len(pool), count)):
        places = [-1] if code in FOR_THE_SWING_DIE else _distinct_indices(chance, len(dice), 2)
        for place in places:
            dice[place] = code + dice[place]
    return " ".join(dice)


def _vanilla(chance: Chance) -> str:
    """Return a random recipe of five plain dice."""
    return " ".join(_plain_dice(chance, 5))


def _soldier(chance: Chance) -> str:
    """Return a random recipe of four plain dice and an X swing die."""
    return " ".join([*_plain_dice(chance, 4), "(X)"])


def _anime(chance: Chance) -> str:
    """Return a random recipe of four plain dice and four Reserve dice."""
    return " ".join([*_plain_dice(chance, 4), *(f"r{die}" for die in _plain_dice(chance, 4))])


def _fixed(pool: str, count: int, chance: Chance) -> str:
    """Return a random recipe of five fixed-size dice, with `count` skills from `pool`."""
    return _with_skills(chance, _plain_dice(chance, 5), pool, count)


def _skilled(count: int, chance: Chance) -> str:
    """Return a random recipe of four dice and a swing die, with `count` skills."""
    plain = _plain_dice(chance, 4)
    letter = SWING_LETTERS[chance.pick(range(len(SWING_LETTERS)), DrawReason.RECIPE)]
    return _with_skills(chance, [*plain, f"({letter})"], FOR_ANY_DIE + FOR_THE_SWING_DIE, count)


_SKILL_COUNTS = {
    "mono": "one skill",
    "duo": "two skills",
    "tri": "three skills",
    "tetra": "four skills",
    "penta": "five skills",
}

GENERATORS = (
    Special("random-vanilla", "Five plain dice, drawn when the game starts.", _vanilla),
    Special(
        "random-soldiers", "Four plain dice, drawn when the game starts, and an (X).", _soldier
    ),
    Special(
        "random-anime", "Four plain dice and four Reserve dice, drawn when the game starts.", _anime
    ),
    Special(
        "random-fixed",
        "Five dice, drawn when the game starts. Two of them share Chance, Focus or Stealth.",
        partial(_fixed, "cfd", 1),
    ),
    Special(
        "random-mixed",
        "Five dice and three skills, drawn when the game starts. Each skill goes on two dice.",
        partial(_fixed, FOR_ANY_DIE, 3),
    ),
    *(
        Special(
            f"random-{prefix}skill",
            f"Four dice, a swing die and {skills}, drawn when the game starts. "
            "A skill goes on two dice, but Mood or Mad only on the swing die.",
            partial(_skilled, count),
        )
        for count, (prefix, skills) in enumerate(_SKILL_COUNTS.items(), 1)
    ),
)
