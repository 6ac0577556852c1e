"""Convert a die to the protocol's JSON. The same dice recur, so the results are cached."""

from functools import lru_cache

from api.responder.caller_and_reply import Json
from api.responder.skills_and_die_types import SKILL_NAMES
from buttonmen import Die, wildcard
from buttonmen.dice import TRAILING_CODES, DieRecipe
from buttonmen.skills.value import VALUE

_MOODS = ("Mad", "Mood")  # described next to the swing letter, not with the other skills


@lru_cache(maxsize=8192)
def recipe_of(die: Die) -> DieRecipe:
    """Return the recipe of the die as it now is, without its chosen size."""
    halves = zip(die.letters or ("", ""), die.sides, strict=False)
    shape = () if die.options else tuple(letter or size for letter, size in halves)
    return DieRecipe(shape, die.options, die.skills, die.wild)


@lru_cache(maxsize=8192)
def rolled(die: Die) -> Json:
    """Return the JSON for a die that shows a value."""
    data: Json = {**unrolled(recipe_of(die), die.sides), "value": die.value}
    if die.dizzy:
        data["properties"] = [*data["properties"], "Dizzy"]
    if len(die.sides) == 2:
        halves = zip(die.sides, _twin_values(die), strict=True)
        data["subdieArray"] = [{"sides": sides, "value": value} for sides, value in halves]
    if die.wild:
        data["wildcardPropsArray"] = _wildcard_properties(die.value)
    return data


@lru_cache(maxsize=8192)
def out_of_play(die: Die) -> Json:
    """Return the shorter JSON for a die that is captured or out of play."""
    return {key: each for key, each in rolled(die).items() if key not in ("skills", "description")}


@lru_cache(maxsize=8192)
def unrolled(die: DieRecipe, chosen: tuple[int, ...] | None) -> Json:
    """Return the JSON for a die that has no value yet.

    `chosen` is the size of each half, if that has been chosen and the caller may know it.
    """
    sides = chosen if die.sizes else die.sized().sides
    in_order = sorted(die.skills, key=lambda code: code in TRAILING_CODES)
    skills, is_twin = [SKILL_NAMES[code] for code in in_order], len(die.halves) == 2
    data: Json = {
        "value": None,
        "sides": sum(sides) if sides else None,
        "skills": skills,
        "properties": ["Twin"] * is_twin + ["ValueRelevantToScore"] * VALUE.on(die),
        "recipe": str(die),
        "description": _description(die, skills, sides),
    }
    if is_twin and sides:
        data["subdieArray"] = [{"sides": size} for size in sides]
    return data


def _description(die: DieRecipe, skills: list[str], sides: tuple[int, ...] | None) -> str:
    """Return the protocol's words for a die, like "Poison X Swing Die (with 7 sides)"."""
    moods = [name for name in _MOODS if name in skills] if die.letter else []
    words = [name for name in skills if name not in moods] + ["Twin"] * (len(die.halves) == 2)
    if die.wild:
        words += ["Wildcard die"]
    elif die.letter:
        words += [die.letter, *moods[:1], "Swing Die", _sides_phrase(sides)]
    elif die.options:
        either = f"(with {die.options[0]} or {die.options[1]} sides)"
        words += ["Option Die", _sides_phrase(sides) or either]
    elif len(die.halves) == 2:
        words += ["Die", _sides_phrase(sides)]
    else:
        words += [f"{die.halves[0]}-sided die"]
    return " ".join(words).strip()


def _sides_phrase(sides: tuple[int, ...] | None) -> str:
    """Return text like "(with 7 sides)", or "" if the size is not known."""
    if not sides:
        return ""
    if len(set(sides)) > 1:
        return f"(with {sides[0]} and {sides[1]} sides)"
    return f"({'both ' * (len(sides) - 1)}with {sides[0]} side{'s' * (sides[0] != 1)})"


def _twin_values(twin: Die) -> tuple[int, int]:
    """Return two values that add up to a twin die's total, which is all that the rules store."""
    first, second = twin.sides
    share = round(twin.value * first / (twin.size or 1))
    share = max(share, min(first, 1), twin.value - second)
    share = min(share, first, twin.value - min(second, 1))
    return share, twin.value - share


def _wildcard_properties(value: int) -> Json:
    """Return the playing card that a Wildcard die shows. The rules have no suits, so use spades."""
    name = wildcard.NAMES.get(value, "")
    face = name if name == "Joker" else name[:1] or value
    return {
        "type": "Wildcard",
        "suit": "Spades",
        "colour": "black",
        "displayedValue": f'{face}<span class="suit_black">&spades;</span>',
    }
