"""Parse rolled dice that people type: `p(X=7):3` in the project's notation, or just `d20:5`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from buttonmen import Die, RecipeError, order, wildcard
from buttonmen.dice import CONNECTICUT_DIE, CRAPS_DIE, SHAMROCK_DIE, SWING_SIZES, WORTH_CODE, Row
from buttonmen.die_properties import die_score
from buttonmen.recipes import MAX_TWIN_PARTS
from buttonmen.skills.deception import DEFAULT_WORTH
from buttonmen.skills.giant_sized import BONUS

T = TypeVar("T")

MAX_TEXT_LENGTH = 400  # characters
MAX_DICE = 20  # per side: Rage and Radioactive dice make more than a recipe may have
MAX_SIDES = 200
MAX_POINTS = 999
DIE_STATES = ("dizzy", "swapped")
RAISED = "raised"  # Giant Sized has taken its value past its size

_WORD = re.compile(r"(?:\([^()]*\)|[^\s,;])+")
_CODES = r"(?:\[[0-9]{1,2}\]|[^0-9():/\[\]])*?"
_VALUE = (
    rf"(?:[:=]?(?P<value>[0-9]+))?(?P<states>(?i:/(?:{'|'.join(DIE_STATES)}|{RAISED}))*)"
    rf"(?:/(?P<special>{SHAMROCK_DIE}|{CONNECTICUT_DIE}|{CRAPS_DIE}))?(?:/@(?P<drawn>[a-zA-Z]))?"
)
# A colon is a skill's code before a die, and comes before the value after it.
_CODES_BEFORE = rf"{_CODES}(?::{_CODES})?"
_BRACKETED = re.compile(
    rf"(?P<before>{_CODES_BEFORE})\((?P<form>[^()]*)\)(?P<after>{_CODES}){_VALUE}"
)
_BARE = re.compile(
    rf"(?P<before>{_CODES})[dD]?(?P<form>(?:[a-zA-Z]=|[0-9]+/[0-9]+=)?[0-9]+)(?P<after>{_CODES})"
    + _VALUE
)
# A sign between the parts of a die, and not the code of a skill of the next die.
_SPACED_SIGN = re.compile(rf"\s*(/|[:=](?!{_CODES_BEFORE}\())\s*")
_WORTH = re.compile(r"\[([0-9]+)\]")
_POINTS = re.compile(r"([-+]?)([0-9]*)(\.0|\.5)?")


def parse_dice(text: str) -> Row:
    """Parse one side's dice, or raise `RecipeError` naming the die at fault."""
    if several := re.search(r"(?<![^\s,;])[0-9]+[dD][0-9]+", text):
        raise RecipeError(f"Write {several[0]} as one die at a time, like d6:2 d6:5.")
    # Every die needs a value, so a number that follows a size is read as its value.
    text = re.sub(r"([dD][0-9]+)(?: +([0-9]+)(?![^\s,;])|\(([0-9]+)\))", r"\1:\2\3", text)
    row = tuple(_parse_words(text, lambda word: _checked_value(_parse_die(word), word)))
    if not 1 <= len(row) <= MAX_DICE:
        raise RecipeError(f"A side needs from 1 to {MAX_DICE} dice, not {len(row)}.")
    return row


def format_dice(row: Row) -> str:
    """Return the dice as text that `parse_dice` accepts."""
    return " ".join("/".join([str(die), *_states_of(die)]) for die in row)


def _states_of(die: Die) -> list[str]:
    """Return the words for what the die's notation leaves out."""
    states = [state for state in DIE_STATES if getattr(die, state)]
    states += [RAISED] if die.value > die.size else []
    return [*states, *filter(None, [die.special, die.drawn_skill and f"@{die.drawn_skill}"])]


def parse_captures(text: str) -> int:
    """Parse captured dice and numbers of points, and return their total in half points."""
    halves = sum(_parse_words(text.replace("\N{MINUS SIGN}", "-"), _parse_half_points))
    if abs(halves) > 2 * MAX_POINTS:
        raise RecipeError(f"Captures can come to at most {MAX_POINTS} points.")
    return halves


def _parse_words(text: str, read: Callable[[str], T]) -> Iterator[T]:
    """Yield `read(word)` for each word of the text, adding the die's number to any error."""
    if len(text) > MAX_TEXT_LENGTH:
        raise RecipeError(f"This can be at most {MAX_TEXT_LENGTH} characters long.")
    plain = unicodedata.normalize("NFKC", text.replace("½", ".5")).strip().removesuffix(".")
    plain = _SPACED_SIGN.sub(r"\1", re.sub(r"\s(?:and|\+)\s", " ", plain))
    for number, word in enumerate(_WORD.findall(plain), 1):
        try:
            yield read(word)
        except RecipeError as error:
            raise RecipeError(f"Die {number}, {word[:30]}: {error}") from None


def _parse_half_points(word: str) -> int:
    """Return the half points that a typed number, or a captured die, is worth."""
    if match := _POINTS.fullmatch(word):
        sign, whole, fraction = match.groups()
        return (2 * int(whole or 0) + (fraction == ".5")) * (-1 if sign == "-" else 1)
    if several := re.fullmatch(r"([0-9]{1,2})([dD][0-9]+)", word):
        return int(several[1]) * _parse_half_points(several[2])
    die = _parse_die(word)
    if "v" in die.skills:  # a Value die is worth what it shows
        die = _checked_value(die, word)
    return die_score(die, captured=True)


def _parse_die(word: str) -> Die:
    """Parse one die. Its value is -1 if none was typed."""
    match = _BRACKETED.fullmatch(word) or _BARE.fullmatch(word)
    if not match or "-" in match["after"]:  # d6-3 is a slip for d6:3, and not Aggressive
        raise RecipeError("write its size and then its value, like d20:5 or p(X=7):3.")
    codes = match["before"] + match["after"]
    skills = "".join(dict.fromkeys(map(_parse_skill, _WORTH.sub("", codes).replace(" ", ""))))
    worth = next(map(int, _WORTH.findall(codes)), DEFAULT_WORTH) if WORTH_CODE in skills else None
    die = _parse_size("".join(match["form"].upper().replace("D", "").split()))
    if die.size > MAX_SIDES:
        raise RecipeError(f"a die can have at most {MAX_SIDES} sides.")
    states = {state: state in match["states"].lower() for state in DIE_STATES}
    if (drawn := match["drawn"] or "") not in skills:
        raise RecipeError(f"/@{drawn} must name one of its skills, like @p(6):3/@p.")
    die = replace(die, special=match["special"] or "", drawn_skill=drawn)
    return replace(die, value=int(match["value"] or -1), skills=skills, worth=worth, **states)


def _parse_skill(code: str) -> str:
    """Return the skill code, trying the other letter case if no skill has this one."""
    if code in "{}":
        raise RecipeError("write a Plasma die with just the skills chosen for it, like p(10):4.")
    for meant in (code, code.swapcase()):
        if meant in order.SKILLS:
            return meant
    raise RecipeError(f"no skill has the code {code}.")


def _parse_size(form: str) -> Die:
    """Return a die with no skills or value from its size, like `8`, `X=7` or `4/20=4`."""
    if form == wildcard.LETTER:
        return Die((wildcard.SIZE,), wild=True)
    if option := re.fullmatch(r"([0-9]+)/([0-9]+)=([0-9]+)", form):
        first, second, size = map(int, option.groups())
        if max(first, second) > MAX_SIDES:
            raise RecipeError(f"a die can have at most {MAX_SIDES} sides.")
        return Die((size,), options=(first, second))  # a skill may have given it any size
    if "/" in form:
        raise RecipeError("say which size an option die has, like (4/20=4):3.")
    letters, sides = zip(*map(_parse_twin_half, form.split(",")), strict=True)
    if len(sides) > MAX_TWIN_PARTS or len(set(letters) - {""}) > 1:
        raise RecipeError(
            f"a twin has at most {MAX_TWIN_PARTS} parts and one letter, like (4,4):5."
        )
    return Die(sides, letters=letters if any(letters) else ())


def _parse_twin_half(text: str) -> tuple[str, int]:
    """Return the swing letter, or "", and the size in text like `X=7` or `8`."""
    if text in SWING_SIZES:
        raise RecipeError(f"say which size a swing die has, like ({text}=10):3.")
    match = re.fullmatch(rf"(?:([{''.join(SWING_SIZES)}])=?)?([0-9]+)", text)
    if not match:
        raise RecipeError("a size is a number, or a swing letter with one, like (8) or (X=7).")
    return match[1] or "", int(match[2])


def _checked_value(die: Die, word: str) -> Die:
    """Return the die, or raise `RecipeError` if its value is missing or impossible."""
    if die.value < 0:
        raise RecipeError(f"say what it shows, like {word[:30]}:{die.minimum}.")
    if die.wild and die.value not in wildcard.FACES:
        raise RecipeError("a Wildcard shows 1 to 13, or 20.")
    most = die.size + (BONUS if f"/{RAISED}" in word.lower() else 0)
    if not die.minimum <= die.value <= most:
        raise RecipeError(f"it can show {die.minimum} to {most}, not {die.value}.")
    return die
