"""Dice: as a recipe describes them, and as they lie on the table."""

from collections.abc import Mapping

from buttonmen.value import Value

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


class Die(Value, frozen=True):
    """A die with a size. `str(die)` is its notation, such as `p(X=7):3`."""

    sides: tuple[int, ...]  # one number, or one for each half of a twin
    value: int = 0
    skills: str = ""  # one code each, in the order the die got them
    letters: tuple[str, ...] = ()  # a swing die's letter for each half; "" for a fixed half
    options: tuple[int, ...] = ()
    dizzy: bool = False

    @property
    def size(self) -> int:
        return sum(self.sides)

    @property
    def minimum(self) -> int:
        return len(self.sides) - self.sides.count(0)

    @property
    def letter(self) -> str:
        return max(self.letters, default="")

    @property
    def form(self) -> str:
        """What goes between the brackets."""
        if self.options:
            return f"{'/'.join(map(str, self.options))}={self.size}"
        halves = zip(self.letters or ("", ""), self.sides, strict=False)
        return ",".join(f"{letter}={size}" if letter else str(size) for letter, size in halves)

    def __str__(self) -> str:
        return f"{self.skills}({self.form}):{self.value}"


class DieRecipe(Value, frozen=True):
    """One die of a recipe, before any size is chosen. `str(die)` is its notation."""

    halves: tuple[int | str, ...] = ()  # sizes or swing letters; none for an option die
    options: tuple[int, ...] = ()
    skills: str = ""

    @property
    def letter(self) -> str:
        return next((half for half in self.halves if isinstance(half, str)), "")

    @property
    def sizes(self) -> range | tuple[int, ...]:
        """What its owner may choose from. Empty for a fixed die."""
        return SWING_SIZES[self.letter] if self.letter else self.options

    @property
    def form(self) -> str:
        """What goes between the brackets."""
        return "/".join(map(str, self.options)) or ",".join(map(str, self.halves))

    def sized(self, choice: int = 0) -> Die:
        """The die, not yet rolled, with `choice` for its swing letter or option."""
        if self.options:
            return Die((choice,), skills=self.skills, options=self.options)
        sides = tuple(half if isinstance(half, int) else choice for half in self.halves)
        letters = tuple(half if isinstance(half, str) else "" for half in self.halves)
        return Die(sides, skills=self.skills, letters=letters if self.letter else ())

    def __str__(self) -> str:
        return f"{self.skills}({self.form})"


Row = tuple[Die, ...]
Recipe = tuple[DieRecipe, ...]
