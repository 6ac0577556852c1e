"""The die types: `DieRecipe` as a recipe describes a die, and `Die` as it is in play."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Self

from msgspec.structs import replace

from buttonmen import wildcard
from buttonmen.base_struct import FrozenStruct

SWING_SIZES: Mapping[str, range] = {
    "P": range(1, 31),
    "R": range(2, 17),
    "S": range(6, 21),
    "T": range(2, 13),
    "U": range(8, 31),
    "V": range(6, 13),
    "W": range(4, 13),
    "X": range(4, 21),
    "Y": range(1, 21),
    "Z": range(4, 31),
}

TRAILING_CODES = "!?&"  # by custom, these are written after the brackets
WORTH_CODE = "~"  # the one code that carries a number

# The values of `Die.special`.
SHAMROCK_DIE = "shamrock"
CONNECTICUT_DIE = "connecticut"
CRAPS_DIE = "craps"
CRAPS_ROLL = 7
SHAMROCK_FACES = (1, 2, 3, 4, 5, 6, 13, 8, 9, 10, 11, 12)


# A die is in no cycle. The computer keeps thousands, which would slow the garbage collector.
class Die(FrozenStruct, frozen=True, cache_hash=True, gc=False):
    """A die with a size. `str(die)` is its notation, such as `p(X=7):3`."""

    sides: tuple[int, ...]  # one number, or one for each part of a twin
    value: int = 0
    skills: str = ""  # one code each, in the order the die got them
    letters: tuple[str, ...] = ()  # a swing die's letter for each half; "" for a fixed half
    options: tuple[int, ...] = ()
    wild: bool = False  # a Wildcard
    worth: int | None = None  # the number that goes with `WORTH_CODE`
    dizzy: bool = False
    swapped: bool = False  # it has changed hands this round
    halved: bool = False  # it was captured for half its worth
    drawn_skill: str = ""  # the code among `skills` that its last roll gave it
    special: str = ""  # the key of a button special that changes how it rolls
    undecided: bool = False  # its owner has yet to say whether its roll stands

    @property
    def size(self) -> int:
        return sum(self.sides)

    @property
    def minimum(self) -> int:
        """The lowest value that it can show."""
        return len(self.sides) - self.sides.count(0)

    @property
    def letter(self) -> str:
        """Its swing letter, or ""."""
        return max(self.letters, default="")

    @property
    def sizes(self) -> Sequence[int]:
        """The sizes that its swing letter or options allow. Empty for a fixed die."""
        return SWING_SIZES[self.letter] if self.letters else tuple(dict.fromkeys(self.options))

    @property
    def ways_to_fall(self) -> int:
        """How many combinations of faces its parts have."""
        return prod(filter(None, self.sides))

    @property
    def is_shamrock(self) -> bool:
        """True if it rolls one of `SHAMROCK_FACES`."""
        return self.special == SHAMROCK_DIE and self.sides == (13,)

    @property
    def settings(self) -> Sequence[int]:
        """The values that it can be turned down to, ascending, and ending with its own."""
        if self.wild:
            return [face for face in wildcard.FACES if face <= self.value]
        return range(self.minimum, self.value + 1)

    @property
    def form(self) -> str:
        """The part of its notation between the brackets."""
        if self.wild:
            return wildcard.LETTER
        if self.options:
            return f"{'/'.join(map(str, self.options))}={self.size}"
        halves = zip(self.letters or ("",) * len(self.sides), self.sides, strict=True)
        return ",".join(f"{letter}={size}" if letter else str(size) for letter, size in halves)

    def resized(self, choice: int) -> Self:
        """Return the die with `choice` as its option, or on each of its swing halves."""
        if not self.letters:
            return replace(self, sides=(choice,))
        halves = zip(self.letters, self.sides, strict=True)
        return replace(self, sides=tuple(choice if letter else size for letter, size in halves))

    def split(self) -> tuple[Self, Self]:
        """Return its two halves.

        An odd side goes to the half that is smaller so far. If they are level, the first half
        takes the first part's, the second takes the second part's, and so on in turn.
        """
        first: list[int] = []
        second: list[int] = []
        for index, size in enumerate(self.sides):
            lead = sum(first) - sum(second)
            takes_odd = lead < 0 if lead else index % 2 == 0
            first.append((size + takes_odd) // 2)
            second.append(size - first[-1])
        return replace(self, sides=tuple(first)), replace(self, sides=tuple(second))

    def gaining(self, code: str) -> Self:
        """Return the die with this skill added."""
        return self if code in self.skills else replace(self, skills=self.skills + code)

    def losing(self, codes: str) -> Self:
        """Return the die without these skills."""
        return replace(self, skills="".join(code for code in self.skills if code not in codes))

    @property
    def notation(self) -> str:
        """Its notation without its value, such as `p(X=7)`."""
        return _with_skill_codes(self, f"({self.form})")

    def __str__(self) -> str:
        return f"{self.notation}:{self.value}"


class DieRecipe(FrozenStruct, frozen=True):
    """One die of a recipe, before anything is chosen. `str(die)` is its notation."""

    halves: tuple[int | str, ...] = ()  # sizes or swing letters; none for an option die
    options: tuple[int, ...] = ()
    skills: str = ""
    wild: bool = False
    worth: int | None = None
    plasma: tuple[str, ...] = ()  # sets of skill codes, of which its owner picks one

    @property
    def letter(self) -> str:
        """Its swing letter, or ""."""
        return next((half for half in self.halves if isinstance(half, str)), "")

    @property
    def sizes(self) -> Sequence[int]:
        """The sizes that its owner may choose from. Empty for a fixed die."""
        return SWING_SIZES[self.letter] if self.letter else tuple(dict.fromkeys(self.options))

    @property
    def form(self) -> str:
        """The part of its notation between the brackets."""
        if self.wild:
            return wildcard.LETTER
        return "/".join(map(str, self.options)) or ",".join(map(str, self.halves))

    def sized(self, choice: int = 0, plasma: str = "") -> Die:
        """Return the die, not yet rolled, with `choice` for its swing letter or option."""
        sides = tuple(half if isinstance(half, int) else choice for half in self.halves)
        letters = tuple(half if isinstance(half, str) else "" for half in self.halves)
        return Die(
            sides or (choice,),
            skills=self.skills + plasma,
            letters=letters if any(letters) else (),
            options=self.options,
            wild=self.wild,
            worth=self.worth,
        )

    def losing(self, code: str) -> Self:
        """Return the die without this skill."""
        return replace(self, skills=self.skills.replace(code, ""))

    def __str__(self) -> str:
        braces = f"{{{','.join(self.plasma)}}}" if self.plasma else ""
        return _with_skill_codes(self, f"{braces}({self.form})")


def _with_skill_codes(die: Die | DieRecipe, middle: str) -> str:
    """Return `middle` with the die's skill codes written before and after it."""
    before = "".join(code for code in die.skills if code not in TRAILING_CODES)
    after = "".join(code for code in die.skills if code in TRAILING_CODES)
    return before.replace(WORTH_CODE, f"{WORTH_CODE}[{die.worth}]") + middle + after


Row = tuple[Die, ...]
Recipe = tuple[DieRecipe, ...]


def changed_values(row: Row, values: Mapping[int, int]) -> dict[int, int]:
    """Return the entries of `values` that differ from what the die shows.

    A Focus move or Fire help may also list dice at the values that they already show.
    """
    return {place: value for place, value in values.items() if value != row[place].value}
