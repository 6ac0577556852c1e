"""Work out from its heading what each column of an imported table holds."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from string import ascii_uppercase

from buttonmen import RecipeError
from buttonmen.catalogue import fold
from buttonmen.lenient_recipes import tidy_recipe

REQUIRED_COLUMNS = ("name", "set", "recipe")
HEADINGS = {
    "name": ("name", "button", "buttonname"),
    "set": ("set", "buttonset", "setname"),
    "recipe": ("recipe", "dice", "buttonrecipe"),
    "legal": ("legal", "legality", "tournamentlegal", "istournamentlegal", "tournament", "tl"),
}
YES_NO_VALUES = {
    "": None,
    **dict.fromkeys(["yes", "y", "true", "t", "1", "x", "legal", "\N{CHECK MARK}"], True),
    **dict.fromkeys(["no", "n", "false", "f", "0", "not legal"], False),
}
_MEANINGS = {heading: meaning for meaning, headings in HEADINGS.items() for heading in headings}
_ONE_DIE = re.compile(r"die|(die|dice|recipe)\d+|d[1-9]|\d+(st|nd|rd|th)die")
_ABOUT_DICE = re.compile(r"\b(die|dice|d\d+)\b|swing|option|twin|reserve|aux|sides|^\d+$")


def meaning_of(heading: str) -> str:
    """Return a key of `HEADINGS`, "die" for a heading such as "Die 2", or "" for any other."""
    plain = re.sub(r"[\W_]", "", fold(heading))
    return "die" if _ONE_DIE.fullmatch(plain) else _MEANINGS.get(plain, "")


def is_dice(cell: str) -> bool:
    """Return True if the cell reads as a recipe, and is not a word that happens to."""
    if len(cell) > 1 and all(word.isalpha() and len(word) > 2 for word in cell.split()):
        return False
    try:
        tidy_recipe(cell)
    except RecipeError:
        return False
    return True


class Columns:
    """A table's columns and their meanings.

    `ignored` holds the headings or letters of columns that the operator wants left out.
    """

    def __init__(self, headings: Sequence[str], ignored: Collection[str] = ()) -> None:
        self.headings = headings
        names = {fold(name) for name in ignored}
        self._ignored = {
            place
            for place, heading in enumerate(headings)
            if fold(heading or _column_letters(place)) in names
        }
        self.meanings = [
            "" if place in self._ignored else meaning_of(heading)
            for place, heading in enumerate(headings)
        ]
        self.dice = [place for place, each in enumerate(self.meanings) if each in ("recipe", "die")]

    def label(self, place: int) -> str:
        """Return a column's name for messages: its heading, or else its letters."""
        heading = self.headings[place]
        return repr(heading) if heading else _column_letters(place)

    def cell(self, cells: Sequence[str], meaning: str) -> str:
        """Return the row's cell in the column with this meaning, or "" if there is none."""
        return cells[self.meanings.index(meaning)] if meaning in self.meanings else ""

    def recipe_places(self, cells: Sequence[str]) -> list[int]:
        """Return the indexes of the recipe's columns, with unheaded ones that continue it."""
        if not self._has_one_die_per_cell(cells):
            return self.dice
        following = range(self.dice[0] + 1, len(self.headings))
        run = takewhile(lambda place: place in self.dice or not self.headings[place], following)
        return sorted({*self.dice, *run} - self._ignored)

    def unread(self, cells: Sequence[str]) -> list[int]:
        """Return the columns whose cells in this row are filled and would be left out."""
        recipe = self.recipe_places(cells)
        places = (place for place, meaning in enumerate(self.meanings) if not meaning)
        return [place for place in places if cells[place] and place not in recipe]

    def may_hold_dice(self, cells: Sequence[str], place: int) -> bool:
        """Return True if an unread cell may be part of the recipe.

        A plain number or a Y is more often a count or an answer, so it needs another sign.
        """
        cell, heading = cells[place], fold(self.headings[place])
        if place in self._ignored or not is_dice(cell):
            return False
        if not (cell.isdigit() or fold(cell) in YES_NO_VALUES) or _ABOUT_DICE.search(heading):
            return True
        may_go_on = len(self.dice) == 1 or place == self.recipe_places(cells)[-1] + 1
        is_unfinished = may_go_on and self._has_one_die_per_cell(cells)
        return place > self.dice[0] and (is_unfinished or not heading)

    def _has_one_die_per_cell(self, cells: Sequence[str]) -> bool:
        """Return True if the row's first recipe cell holds no more than one die."""
        first = re.sub(r" ?\([^()]*\)", "()", cells[self.dice[0]])
        return first.count("()") < 2 and not re.search(r"[\s,;]", first)


def _column_letters(place: int) -> str:
    """Return a spreadsheet's name for a column: A for the first, and AA after Z."""
    before, last = divmod(place, len(ascii_uppercase))
    return (_column_letters(before - 1) if before else "") + ascii_uppercase[last]
