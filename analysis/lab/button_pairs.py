"""Convert between buttons and the pairs of recipes by which the lab stores its results."""

from collections.abc import Iterable, Sequence

from analysis.lab.results import ButtonPair, LabButton
from games.models import Button, ButtonCopy


def lab_button_of(button: Button) -> LabButton:
    return LabButton(button.recipe, button.special)


def pair_of(buttons: Iterable[Button]) -> ButtonPair:
    """Return the pair for these buttons, which is the same in either order."""
    return tuple(sorted(map(lab_button_of, buttons)))


def name_pair(pair: ButtonPair, buttons: Sequence[Button]) -> list[ButtonCopy]:
    """Return a named button for each side: the first of `buttons` that plays the same way.

    A job stores no names. A side that matches none is called Recipe A or Recipe B.
    """
    spare, named = list(buttons), []
    for letter, lab_button in zip("AB", pair, strict=True):
        button = next(
            (each for each in [*spare, *buttons] if lab_button_of(each) == lab_button), None
        )
        spare = [each for each in spare if each is not button]
        nameless = ButtonCopy(0, f"Recipe {letter}", "", lab_button.recipe, lab_button.special)
        named.append(button.copy() if button else nameless)
    return named
