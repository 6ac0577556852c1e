"""Find the button that a file's path, or a cell of a sheet, names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from buttonmen.catalogue import fold
from buttonmen.english import listed
from games.models import Button

_WHAT_IT_IS = (
    r"art(work)?|image|picture|portrait|illustration|front|button|flavou?r(\W?text)?|text"
    r"|description|bio"
)
_ONLY_WHAT_IT_IS = re.compile(_WHAT_IT_IS)
_LAST_WORD = re.compile(rf"[\W_]({_WHAT_IT_IS}|png|jpe?g|webp|txt)$")
_FIRST_NUMBER = re.compile(r"^\d+[\W_]+")
_QUALIFIER = re.compile(r" \([^()]*\)$")  # as in "Steve (The Core)"
_MAX_FOLDERS = 5  # above a file, that may name its set


class NoMatch(LookupError):
    """The name is no button's, or fits several. The message says which."""


class ButtonFinder:
    """Looks buttons up by name, ignoring letter case, spaces, punctuation and accents."""

    def __init__(self, buttons: Iterable[Button]) -> None:
        self._by_name: dict[str, list[Button]] = defaultdict(list)
        self._by_set_and_name: dict[str, list[Button]] = defaultdict(list)
        for button in buttons:
            assert button.set
            for key in _keys(button.name):
                self._by_name[key].append(button)
            for key in _keys(button.name) | _keys(_QUALIFIER.sub("", button.name)):
                self._by_set_and_name[_plain(button.set.name) + key].append(button)

    def for_path(self, path: PurePosixPath) -> Button:
        """Return the button of a path such as `avis.png`, `Soldiers/Avis.png` or `Avis/art.png`."""
        *folders, name = *path.parent.parts, path.stem
        if folders and _ONLY_WHAT_IT_IS.fullmatch(fold(name).replace("_", " ")):
            with suppress(NoMatch):
                return self.named(folders[-1], folders[:-1])
        return self.named(name, folders)

    def named(self, name: str, sets: Sequence[str] = ()) -> Button:
        """Return the button of this name, preferring one in a set of these names."""
        set_keys = [_plain(each) for each in reversed(sets[-_MAX_FOLDERS:])]
        for spelling in _spellings(name):
            key = _plain(spelling)
            in_sets = (self._by_set_and_name.get(each + key) for each in set_keys)
            found = (
                next(filter(None, in_sets), None)
                or self._by_name.get(key)
                or self._by_set_and_name.get(key)
            )
            if key and found:
                return _only_one(found, spelling)
        raise NoMatch("No button has this name.")


def _only_one(found: list[Button], spelling: str) -> Button:
    """Return the only button, or the one that is spelt just so, or raise `NoMatch`."""
    exact = [button for button in found if button.folded_name == spelling]
    if len(exact or found) == 1:
        return (exact or found)[0]
    names = listed([button.name for button in found[:5]])
    raise NoMatch(f"The name fits {names}. Spell it exactly as one of them.")


def _spellings(name: str) -> Iterator[str]:
    """Yield the name as it is, and then without what people add, as in `01 - avis_art`."""
    whole = fold(name)
    shorter = _LAST_WORD.sub("", whole)
    yield from (whole, shorter, _FIRST_NUMBER.sub("", whole), _FIRST_NUMBER.sub("", shorter))


def _keys(name: str) -> set[str]:
    """Return what a button's name may become in a file's name."""
    return {_plain(name), _plain(re.sub("[&+]", "and", name))}


def _plain(name: str) -> str:
    """Return a name's letters and digits without accents, or all of it if it has none."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", fold(name)))
    kept = (letter for letter in letters if unicodedata.category(letter)[0] in "LMN")
    return "".join(kept) or fold(name)
