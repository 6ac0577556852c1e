"""Parsing and writing strict recipe notation, such as `(4) p(8) (6/12) {s,z}(10) (X,X)!`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from buttonmen import order, wildcard
from buttonmen.dice import SWING_SIZES, WORTH_CODE, DieRecipe, Recipe
from buttonmen.english import listed
from buttonmen.errors import RecipeError
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.deception import DEFAULT_WORTH
from buttonmen.skills.gamer import GAMER
from buttonmen.skills.giant_sized import GIANT_SIZED
from buttonmen.skills.reserve import RESERVE
from buttonmen.skills.select import SELECT
from buttonmen.skills.sideboard import SIDEBOARD
from buttonmen.skills.unimplemented import UNIMPLEMENTED_SKILLS

MAX_RECIPE_LENGTH = 149
MAX_DICE = 11
MAX_SIDES = 200
MAX_TWIN_PARTS = 6

_DIE = re.compile(r"([^()]*)\(([^()]*)\)([^()]*)")
_SIZE = re.compile(r"0|[1-9][0-9]?")
_BRACES = re.compile(r"\{([^{}]*)\}")
_WORTH = re.compile(rf"(?<={WORTH_CODE})\[([^\]]*)\]")
_UNCLOSED = re.compile(r"\{[^}]*$|\[[^\]]*$")


@lru_cache(maxsize=1024)
def parse_recipe(text: str) -> Recipe:
    """Return the dice of a recipe, or raise `RecipeError` naming the die at fault."""
    if len(text) > MAX_RECIPE_LENGTH:
        raise RecipeError(f"A recipe can be at most {MAX_RECIPE_LENGTH} characters long.")
    dice = []
    for number, word in enumerate(text.split(), 1):
        try:
            dice.append(parse_die(word))
        except RecipeError as error:
            raise RecipeError(f"Die {number}, {word}: {error}") from None
    _check_limits(tuple(dice))
    return tuple(dice)


def write_recipe(recipe: Recipe) -> str:
    return " ".join(map(str, recipe))


def parse_die(word: str) -> DieRecipe:
    """Return the die that a word such as `p(8)` describes, or raise `RecipeError`."""
    match = _DIE.fullmatch(word)
    if not match:
        raise RecipeError("a die is one pair of brackets, like (6) or p(X).")
    before, form, after = match.groups()
    if unclosed := _UNCLOSED.search(before):
        raise RecipeError(f"the {unclosed[0][0]} must be closed before the size.")
    codes, plasma = _take_plasma(before + after)
    codes, worth = _take_worth(codes, plasma)
    die = replace(_parse_shape(form), skills=codes, plasma=plasma, worth=worth)
    for extra in plasma or ("",):
        _check_skills(replace(die, skills=codes + extra))
    return die


def _take_plasma(codes: str) -> tuple[str, tuple[str, ...]]:
    """Return the codes outside the braces, and the sets of codes inside them."""
    match = _BRACES.search(codes)
    rest = _BRACES.sub("", codes, count=1)
    if "{" in rest or "}" in rest:
        raise RecipeError("a Plasma die has one pair of braces, like {p,s}(10).")
    if not match:
        return codes, ()
    sets = tuple(match[1].split(","))
    if "" in sets or len({frozenset(each) for each in sets}) < max(len(sets), 2):
        raise RecipeError("the braces list two or more different sets of skills, like {p,s}.")
    for skill in (AUXILIARY, GAMER, GIANT_SIZED, RESERVE, SELECT, SIDEBOARD):
        if skill.code in match[1]:
            raise RecipeError(f"{skill.name} goes outside the braces.")
    return rest, sets


def _take_worth(codes: str, plasma: tuple[str, ...]) -> tuple[str, int | None]:
    """Return the codes without a Deception die's `[worth]`, and that worth."""
    match = _WORTH.search(codes)
    if match and not _SIZE.fullmatch(match[1]):
        raise RecipeError("a Deception die's worth is a whole number from 0 to 99, like ~[4](20).")
    if match:
        return _WORTH.sub("", codes), int(match[1])
    return codes, DEFAULT_WORTH if WORTH_CODE in codes + "".join(plasma) else None


def _check_skills(die: DieRecipe) -> None:
    """Raise `RecipeError` for a skill that is unknown, repeated or not allowed on this die."""
    for code in die.skills:
        if code in UNIMPLEMENTED_SKILLS:
            raise RecipeError(
                f"{code} is the code of {UNIMPLEMENTED_SKILLS[code]}, which cannot be played yet."
            )
        if code in "[]":
            raise RecipeError("square brackets follow a ~ outside any braces, like ~[4](20).")
        if code not in order.SKILLS:
            raise RecipeError(f"no skill has the code {code}.")
        if die.skills.count(code) > 1:
            raise RecipeError(f"it has {order.SKILLS[code].name} twice.")
        if recipe_error := order.SKILLS[code].recipe_error(die):
            raise RecipeError(recipe_error)


def _parse_shape(form: str) -> DieRecipe:
    """Parse what is between a die's brackets: a size, swing, twin, option or Wildcard."""
    if form == wildcard.LETTER:
        return DieRecipe((wildcard.SIZE,), wild=True)
    return (
        DieRecipe(options=_parse_options(form)) if "/" in form else DieRecipe(_parse_halves(form))
    )


def _parse_options(form: str) -> tuple[int, ...]:
    parts = form.split("/")
    if len(parts) != 2 or not all(map(_SIZE.fullmatch, parts)):
        raise RecipeError("an option die is exactly two sizes from 0 to 99, like (4/20).")
    return tuple(map(int, parts))


def _parse_halves(form: str) -> tuple[int | str, ...]:
    halves = tuple(map(_parse_half, form.split(",")))
    if len(halves) > MAX_TWIN_PARTS:
        raise RecipeError(f"a twin die can have at most {MAX_TWIN_PARTS} parts.")
    if len({half for half in halves if isinstance(half, str)}) > 1:
        raise RecipeError("the halves of a twin cannot have different swing letters.")
    return halves


def _parse_half(text: str) -> int | str:
    if _SIZE.fullmatch(text):
        return int(text)
    if text in SWING_SIZES:
        return text
    if text == wildcard.LETTER:
        raise RecipeError("a Wildcard cannot be half of a twin.")
    raise RecipeError(
        f"a size is a whole number from 0 to 99, or one of the letters {listed(SWING_SIZES)}."
    )


def _check_limits(dice: Recipe) -> None:
    """Raise `RecipeError` for no dice, too many dice or sides, or a misplaced Auxiliary die."""
    if not dice:
        raise RecipeError("A recipe needs at least one die.")
    if len(dice) > MAX_DICE:
        raise RecipeError(f"A recipe can have at most {MAX_DICE} dice, not {len(dice)}.")
    sides = sum(die.sized(max(die.sizes, default=0)).size for die in dice)
    if sides > MAX_SIDES:
        raise RecipeError(
            f"A recipe can have at most {MAX_SIDES} sides in all, and this can reach {sides}."
        )
    for number, die in enumerate(dice, 1):
        if AUXILIARY.on(die) and not 1 < number == len(dice):
            raise RecipeError(
                f"Die {number}, {die}: a recipe can have one Auxiliary die, after all the others."
            )
