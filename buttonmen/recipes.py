"""Reading recipe notation, such as `(4) p(8) (6/12) (X,X)`."""

import re
from functools import lru_cache

from buttonmen import order
from buttonmen.dice import SWING_SIZES, DieRecipe, Recipe
from buttonmen.errors import RecipeError
from buttonmen.words import listed

LONGEST_RECIPE = 149
MOST_DICE = 11
MOST_SIDES = 200

_DIE = re.compile(r"([^()]*)\(([^()]*)\)([^()]*)")
_SIZE = re.compile(r"0|[1-9][0-9]?")


@lru_cache(maxsize=1024)
def parse_recipe(text: str) -> Recipe:
    """The dice of a recipe, or `RecipeError` naming the die at fault."""
    if len(text) > LONGEST_RECIPE:
        raise RecipeError(f"A recipe can be at most {LONGEST_RECIPE} characters long.")
    dice = []
    for number, word in enumerate(text.split(), 1):
        try:
            dice.append(parse_die(word))
        except RecipeError as error:
            raise RecipeError(f"Die {number}, {word}: {error}") from None
    _check_limits(tuple(dice))
    return tuple(dice)


def parse_die(word: str) -> DieRecipe:
    match = _DIE.fullmatch(word)
    if not match:
        raise RecipeError("a die is one pair of brackets, like (6) or p(X).")
    before, form, after = match.groups()
    skills = _skills(before + after)
    if "/" in form:
        return DieRecipe(options=_options(form), skills=skills)
    die = DieRecipe(_halves(form), skills=skills)
    if "f" in skills and len(die.halves) == 2 and 0 in die.halves:
        raise RecipeError("a Focus twin cannot have a half of size 0.")
    return die


def _skills(codes: str) -> str:
    for code in codes:
        if code not in order.SKILLS:
            raise RecipeError(f"no skill has the code {code}.")
        if codes.count(code) > 1:
            raise RecipeError(f"it has {order.SKILLS[code].name} twice.")
    return codes


def _options(form: str) -> tuple[int, ...]:
    parts = form.split("/")
    if len(parts) != 2 or not all(map(_SIZE.fullmatch, parts)):
        raise RecipeError("an option die is exactly two sizes from 0 to 99, like (4/20).")
    return tuple(map(int, parts))


def _halves(form: str) -> tuple[int | str, ...]:
    halves = tuple(map(_half, form.split(",")))
    if len(halves) > 2:
        raise RecipeError("a twin die has exactly two halves.")
    if len({half for half in halves if isinstance(half, str)}) > 1:
        raise RecipeError("the halves of a twin cannot have different swing letters.")
    return halves


def _half(text: str) -> int | str:
    if _SIZE.fullmatch(text):
        return int(text)
    if text in SWING_SIZES:
        return text
    raise RecipeError(
        f"a size is a whole number from 0 to 99, or one of the letters {listed(SWING_SIZES)}."
    )


def _check_limits(dice: Recipe) -> None:
    if not dice:
        raise RecipeError("A recipe needs at least one die.")
    if len(dice) > MOST_DICE:
        raise RecipeError(f"A recipe can have at most {MOST_DICE} dice, not {len(dice)}.")
    sides = sum(die.sized(max(die.sizes, default=0)).size for die in dice)
    if sides > MOST_SIDES:
        raise RecipeError(
            f"A recipe can have at most {MOST_SIDES} sides in all, and this can reach {sides}."
        )
