"""Reading loosely typed recipes, such as `4 4 d10 x`. Ambiguous input is refused, not guessed."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from buttonmen import order
from buttonmen.dice import SWING_SIZES, TRAILING_CODES
from buttonmen.errors import RecipeError
from buttonmen.recipes import MAX_RECIPE_LENGTH, parse_die, parse_recipe, write_recipe
from buttonmen.wildcard import LETTER as WILDCARD

MAX_TYPED_LENGTH = 500

_LETTERS = "".join(SWING_SIZES) + WILDCARD
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_GROUP = r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]"
_WORD = re.compile(rf"(?:{_GROUP}|[^ ,;])+")
_CODES = r"(?:\{[^{}]*\}|\[[^\[\]]*\]|[^0-9(){}\[\]])*?"
_NUMBERED = re.compile(rf"({_CODES})([dD]?)([0-9]+(?:/[dD]?[0-9]+)*)({_CODES})")
_LETTERED = re.compile(rf"({_CODES})([dD]?)([{_LETTERS}xyu])([^\w()]*)")
_SMALL_LETTER = re.compile(rf"()()([{_LETTERS.lower()}])([{TRAILING_CODES}]*)")


@dataclass
class _TypedDie:
    """One die, as it was typed."""

    word: str
    before: str
    form: str
    after: str = ""
    d: str = ""  # as in d6

    def __str__(self) -> str:
        return f"{self.before}({self.form}){self.after}"


def tidy_recipe(text: str) -> str:
    """Return `text` in strict notation, or raise `RecipeError` naming the wrong or unclear die."""
    if len(text) > MAX_TYPED_LENGTH:
        raise RecipeError(f"A recipe can be at most {MAX_RECIPE_LENGTH} characters long.")
    with suppress(RecipeError):
        return _canonical(text)
    dice = _read_dice(_normalise(text))
    for number, die in enumerate(dice, 1):
        try:
            parse_die(str(die))
        except RecipeError as error:
            raise _die_error(number, die.word, f"{error}{_case_hint(die)}") from None
    return _canonical(" ".join(map(str, dice)))


def _canonical(strict: str) -> str:
    """Parse strict notation and write it out in the standard way, or raise `RecipeError`."""
    written = write_recipe(parse_recipe(strict))
    # Spelling out a Deception die's worth can take a valid recipe past the limit.
    return written if len(written) <= MAX_RECIPE_LENGTH else " ".join(strict.split())


def _die_error(number: int, word: str, cause: str) -> RecipeError:
    return RecipeError(f"Die {number}, {word}: {cause}")


def _normalise(text: str) -> str:
    """Remove invisible characters, and the spaces that separate nothing."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    text = " ".join(visible.translate(_FULL_WIDTH).split()).removesuffix(".")
    text = re.sub(r" ?/ ?", "/", text.replace(" and ", " "))
    return re.sub(_GROUP, lambda group: re.sub(r" ?([(){}\[\],]) ?", r"\1", group[0]), text)


def _read_dice(text: str) -> list[_TypedDie]:
    """Split typed text into dice, or raise `RecipeError` where it is ambiguous."""
    matches = list(_WORD.finditer(text))
    words = _attach_loose_codes([match[0] for match in matches])
    dice: list[_TypedDie] = []
    side = _usual_side(words)
    for word in words:
        number = len(dice) + 1
        if "(" in word or ")" in word:
            dice += _read_bracketed(number, word, side)
        else:
            dice.append(_read_unbracketed(number, word))
    _refuse_possible_twins(text, matches)
    _refuse_possible_stealth(dice)
    return dice


def _count_dice(words: Sequence[str]) -> int:
    return sum(word.count("(") or 1 for word in words)


def _attach_loose_codes(words: Sequence[str]) -> list[str]:
    """Mend `H (4)` and `(X) !`, where a space has come between a die and its skills."""
    joined: list[str] = []
    carried = ""
    for word, following in pairwise([*words, ""]):
        previous = joined[-1] if joined else ""
        number = _count_dice(joined) + 1
        if _is_common_swing_die(word) or not all(code in order.SKILLS for code in word):
            joined.append(carried + word)
            carried = ""
        elif word.upper() in list(_LETTERS):
            beside_brackets = "(" in previous + following
            if beside_brackets or (word.islower() and re.search("[0-9]", following)):
                raise _die_error(number, word, _ambiguous_letter_message(word))
            joined.append(carried + word)
            carried = ""
        elif previous and not word.strip(TRAILING_CODES):
            joined[-1] += word
        elif not previous and "(" in following:
            carried += word
        elif "(" in previous and not following and not word.isalpha():
            joined[-1] += word
        elif previous and following and not _match_bare(word):
            raise _die_error(number, word, "write these skills against the brackets of their die.")
        else:
            joined.append(word)
    return joined


def _is_common_swing_die(word: str) -> bool:
    """Return True for a word such as `X`, `x` or `pY!`, though skills have those codes too."""
    match = _match_bare(word)
    return match is not None and match[3] in list("RSUXYZx")


def _ambiguous_letter_message(letter: str) -> str:
    return (
        f"this could be a die or {order.SKILLS[letter].name}. Write ({letter.upper()}) for the "
        f"die, or put the skill against its die's brackets, like {letter}(6)."
    )


def _usual_side(words: Sequence[str]) -> str:
    """Return "before" or "after" if the recipe's unambiguous codes are all there, or else ""."""
    bracketed = [word for word in words if "(" in word and ")" in word]
    before = any(word[: word.index("(")].strip(TRAILING_CODES) for word in bracketed)
    after = any(word[word.rindex(")") + 1 :].strip(TRAILING_CODES) for word in bracketed)
    return "" if before == after else "before" if before else "after"


def _read_bracketed(number: int, word: str, side: str) -> list[_TypedDie]:
    """Read the dice of a word such as `p(4)`, or `p(4)s(6)(X)!` where they touch."""
    pieces = re.split(r"\(([^()]*)\)", word)
    codes, forms = pieces[::2], pieces[1::2]
    for place, stray in enumerate(codes):
        if "(" in stray or ")" in stray:
            raise _die_error(number + place, stray, "a bracket is missing its partner.")
    dice = [_TypedDie("", codes[0], forms[0].upper())]
    for between, form in zip(codes[1:], forms[1:], strict=False):
        # By custom !, ? and & follow their die, unless this word has begun with one.
        rest = between if set(codes[0]) & set(TRAILING_CODES) else between.lstrip(TRAILING_CODES)
        if rest and (not side or set(rest) & set(TRAILING_CODES)):
            raise _die_error(
                number + len(dice) - 1,
                f"({dice[-1].form}){between}({form})",
                f"{rest} could belong to either die. Put a space between the two dice.",
            )
        ahead = rest if side == "before" else ""
        dice[-1].after = between.removesuffix(ahead)
        dice.append(_TypedDie("", ahead, form.upper()))
    dice[-1].after = codes[-1]
    for die in dice:
        die.word = str(die)
    return dice


def _match_bare(word: str) -> re.Match[str] | None:
    """Match a die typed without brackets, as (codes, "d", size or letter, codes)."""
    return _NUMBERED.fullmatch(word) or _LETTERED.fullmatch(word) or _SMALL_LETTER.fullmatch(word)


def _read_unbracketed(number: int, word: str) -> _TypedDie:
    """Read a die without brackets, such as `4`, `d4`, `p4/20` or `X!`."""
    if several := re.fullmatch(r"[0-9]+[dD]([0-9]+)", word):
        size = several[1]
        raise _die_error(
            number,
            word,
            f"write each die, like ({size}) ({size}), or a twin, like ({size},{size}).",
        )
    match = _match_bare(word)
    if not match or "-" in word:  # a spreadsheet turns 4/20 into the date 20-Apr
        raise _die_error(number, word, "a die is a size or a swing letter, like (6), p(8) or (X).")
    before, d, form, after = match.groups()
    return _TypedDie(word, before, form.upper().replace("D", ""), after, d)


def _refuse_possible_twins(text: str, words: Sequence[re.Match[str]]) -> None:
    """Raise `RecipeError` for a comma that may mean a twin, as in `4 4 8,12 X`.

    With only commas between them, as in `4,4,10,12,X`, they are separate dice.
    """
    gaps = [text[left.end() : right.start()] for left, right in pairwise(words)]
    if len(gaps) > 1 and set(gaps) == {","}:
        return
    for place, gap in enumerate(gaps):
        left, right = words[place][0], words[place + 1][0]
        if gap == "," and "(" not in left + right:
            raise _die_error(
                _count_dice([word[0] for word in words[:place]]) + 1,
                f"{left},{right}",
                "this could be a twin or two dice. Put a twin in brackets, like (8,12), "
                "and a space between dice.",
            )


def _refuse_possible_stealth(dice: Sequence[_TypedDie]) -> None:
    """Raise `RecipeError` if the d of `d6` may mean Stealth.

    It is just the usual word for a die only if every die of a plain size has it.
    """
    sized = [die for die in dice if die.form.isdigit()]
    if sized and all(die.d for die in sized):
        return
    for number, die in enumerate(dice, 1):
        if die.d:
            raise _die_error(
                number,
                die.word,
                f"{die.d} is also the code of {order.SKILLS[die.d].name}. Write ({die.form}) "
                f"for a plain die, or {die.d}({die.form}) for one with that skill.",
            )


def _case_hint(die: _TypedDie) -> str:
    """Return a hint if an unknown skill code is a real one in the other case, or else ""."""
    for code in die.before + die.after:
        if code not in order.SKILLS and (meant := order.SKILLS.get(code.swapcase())):
            return f" Letter case matters: {meant.name} is {meant.code}."
    return ""
