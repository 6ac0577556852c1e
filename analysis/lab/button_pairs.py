"""From buttons to the recipes that the lab keeps its results by, and back."""

from collections.abc import Iterable, Sequence

from analysis.lab.results import ButtonPair, LabButton
from games.models import Button, ButtonCopy


def lab_button_of(button: Button) -> LabButton:
    return LabButton(button.recipe, button.special)


def pair_of(buttons: Iterable[Button]) -> ButtonPair:
    """The same whichever is named first."""
    return tuple(sorted(map(lab_button_of, buttons)))


def name_pair(pair: ButtonPair, buttons: Sequence[Button]) -> list[ButtonCopy]:
    """A job has no names, so each side takes that of the first of `buttons` that plays like it."""
    spare, named = list(buttons), []
    for letter, entrant in zip("AB", pair, strict=True):
        button = next((each for each in [*spare, *buttons] if lab_button_of(each) == entrant), None)
        spare = [each for each in spare if each is not button]
        nameless = ButtonCopy(0, f"Recipe {letter}", "", entrant.recipe, entrant.special)
        named.append(button.copy() if button else nameless)
    return named
