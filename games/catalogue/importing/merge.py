"""Putting rows into the catalogue."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from django.core.exceptions import ValidationError
from django.db import transaction

from buttonmen import RecipeError
from buttonmen.catalogue import fold, needs, published_sets
from buttonmen.recipes import LONGEST_RECIPE, parse_die
from buttonmen.typed_recipes import tidy_recipe
from games.catalogue.importing.rows import Row
from games.models import Button, ButtonSet

# Buttonweavers lists these as sets of buttons.
_FEATURES = {
    "randombm": "the site has its own random recipes",
    "custombm": "the workshop takes its place",
}


class Fate(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"
    BAD = "bad"


@dataclass(frozen=True)
class Outcome:
    row: Row
    fate: Fate
    detail: str = ""
    waits_for: str = ""


class _BadRow(ValueError):
    pass


@transaction.atomic
def import_rows(rows: Iterable[Row], dry_run: bool = False) -> list[Outcome]:
    """What became of each row. Nothing is kept in a dry run, or if any row is bad."""
    catalogue = _Catalogue()
    outcomes = []
    for row in rows:
        try:
            outcomes.append(catalogue.take(row))
        except (_BadRow, RecipeError) as error:
            outcomes.append(Outcome(row, Fate.BAD, str(error)))
    if dry_run or any(outcome.fate is Fate.BAD for outcome in outcomes):
        transaction.set_rollback(True)
    return outcomes


class _Catalogue:
    def __init__(self) -> None:
        self.sets = {each.folded_name: each for each in ButtonSet.objects.all()}
        self.buttons = {
            each.folded_name: each
            for each in Button.objects.exclude(set=None).select_related("set")
        }
        self.published = {
            (fold(each.name), fold(entry.name)): entry
            for each in published_sets()
            for entry in each.buttons
        }
        self.taken: dict[str, Row] = {}

    def take(self, row: Row) -> Outcome:
        if row.fault:
            raise _BadRow(row.fault)
        if feature := _FEATURES.get(fold(row.set)):
            return Outcome(row, Fate.SKIPPED, feature)
        # Even one that staff have since renamed or deleted: that was their choice.
        if entry := self.published.get((fold(row.set), fold(row.name))):
            if row.recipe == entry.recipe or _recipe(row) == entry.recipe:
                return Outcome(row, Fate.UNCHANGED)
            return Outcome(row, Fate.SKIPPED, "a published button keeps its own recipe")
        _check_name("name", row.name)
        _check_name("set", row.set)
        row = replace(row, recipe=_recipe(row))
        first = self.taken.setdefault(fold(row.name), row)
        if _facts(first) != _facts(row):
            raise _BadRow(f"{first.place} has a different button of the same name.")
        button = self.buttons.get(fold(row.name))
        return self._update(button, row) if button else self._add(row)

    def _add(self, row: Row) -> Outcome:
        if fold(row.set) not in self.sets:
            self.sets[fold(row.set)] = ButtonSet.objects.create(name=row.set)
        button = self.buttons[fold(row.name)] = Button.objects.create(
            set=self.sets[fold(row.set)],
            name=row.name,
            recipe=row.recipe,
            tournament_legal=bool(row.tournament_legal),
            special=row.special,
            awaited_special=row.awaited_special,
            in_random_draws=row.in_random_draws,
        )
        legal = ", tournament legal" * button.tournament_legal
        return Outcome(
            row, Fate.ADDED, f"{button.set}, {row.recipe or 'no recipe'}{legal}", button.waits_for
        )

    def _update(self, button: Button, row: Row) -> Outcome:
        if button.published_as or button.set != self.sets.get(fold(row.set)):
            if button.recipe == row.recipe:
                return Outcome(row, Fate.UNCHANGED)
            raise _BadRow(f"{button.set} has a button of that name. Give this one another.")
        changes = []
        if button.recipe != row.recipe:
            changes.append(f"{button.recipe} becomes {row.recipe}")
            button.recipe = row.recipe
        if row.tournament_legal not in (None, button.tournament_legal):
            changes.append(f"{'now' if row.tournament_legal else 'no longer'} tournament legal")
            button.tournament_legal = bool(row.tournament_legal)
        if not changes:
            return Outcome(row, Fate.UNCHANGED)
        button.save()
        return Outcome(row, Fate.UPDATED, ", ".join(changes), button.waits_for)


def _facts(row: Row) -> tuple[object, ...]:
    return fold(row.set), row.recipe, row.tournament_legal


def _check_name(column: str, name: str) -> None:
    if not name.strip():
        raise _BadRow(f"Its {column} is empty.")
    try:
        Button._meta.get_field("name").run_validators(name)
    except ValidationError as error:
        raise _BadRow(f"Its {column} will not do. {' '.join(error.messages)}") from None


def _recipe(row: Row) -> str:
    """Tidied if it can be played, and as written if it has to wait."""
    try:
        return tidy_recipe(row.recipe)
    except RecipeError:
        written = " ".join(row.recipe.split())
        if len(written) > LONGEST_RECIPE or not written.isprintable():
            raise
        if row.awaited_special or (not written and needs.makes_recipe(row.special)):
            return written
        if needs.awaited_skills(written) and _has_sound_dice(written):
            return written
        raise


def _has_sound_dice(recipe: str) -> bool:
    """Die by die, since a skill that we lack may bend the limits on a whole recipe."""
    try:
        for die in recipe.split():
            parse_die(needs.without_awaited_skills(die))
    except RecipeError:
        return False
    return True
