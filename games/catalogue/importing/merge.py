"""Merge imported rows into the catalogue: check them all, then write them in one transaction."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import count
from operator import attrgetter

from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction

from buttonmen import RecipeError
from buttonmen.catalogue import fold, playability, published_sets
from buttonmen.lenient_recipes import tidy_recipe
from buttonmen.recipes import MAX_RECIPE_LENGTH, parse_die
from games.catalogue.importing.rows import Row
from games.models import Button, ButtonSet
from games.models.buttons import Named

MAX_ATTEMPTS = 3

# Buttonweavers lists these as sets of buttons.
_SKIPPED_SETS = {
    "randombm": "the site has its own random recipes",
    "custombm": "the workshop takes its place",
}


class RowStatus(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"
    BAD = "bad"


@dataclass(frozen=True)
class RowResult:
    """What the import did, or would do, with one row."""

    row: Row
    status: RowStatus
    detail: str = ""
    waits_for: str = ""


class _BadRow(ValueError):
    pass


class CatalogueChanged(Exception):
    """Sets or buttons were edited between checking the rows and writing them."""


def import_rows(
    rows: Sequence[Row],
    dry_run: bool = False,
    before_commit: Callable[[list[RowResult]], None] = lambda outcomes: None,
) -> list[RowResult]:
    """Return what became of each row. Nothing is written in a dry run, or if any row is bad.

    If anything is written, `before_commit` runs in that transaction, and may raise to undo it.
    """
    for _ in range(MAX_ATTEMPTS):
        catalogue = _Catalogue()
        outcomes = [catalogue.check(row) for row in rows]
        if dry_run or any(outcome.status is RowStatus.BAD for outcome in outcomes):
            return outcomes
        with suppress(CatalogueChanged, IntegrityError):  # a name was taken meanwhile
            catalogue.save(partial(before_commit, outcomes))
            return outcomes
    raise CatalogueChanged("The catalogue kept changing while the file was checked. Try again.")


def _snapshot(*, lock: bool = False) -> list[object]:
    """Return every stored fact that the check of a row depends on."""
    sets, buttons = (
        ButtonSet.objects.order_by("pk"),
        Button.objects.exclude(set=None).order_by("pk"),
    )
    if lock:
        sets, buttons = sets.select_for_update(no_key=True), buttons.select_for_update(no_key=True)
    facts = ("pk", "name", "set", "recipe", "tournament_legal", "special", "awaited_special")
    return [*sets.values_list("pk", "name"), *buttons.values_list(*facts)]


def _write_buttons(added: Sequence[Button], updated: Sequence[Button]) -> None:
    """Write with plain SQL. Django's bulk methods would build theirs while the lock is held."""
    table, quote = Button._meta.db_table, connection.ops.quote_name
    columns = [field.attname for field in Button._meta.fields if not field.primary_key]
    read = attrgetter(*("set.pk" if column == "set_id" else column for column in columns))
    names, placeholders = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    changed = ("recipe", "tournament_legal", "waits_for", "skill_names")
    changes = ", ".join(f"{column} = %s" for column in changed)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({names}) VALUES ({placeholders})", list(map(read, added))
        )
        cursor.executemany(
            f"UPDATE {table} SET {changes} WHERE id = %s",
            list(map(attrgetter(*changed, "pk"), updated)),
        )


class _SlugAllocator:
    """Gives new rows unused slugs. Thousands may share a stem, as non-Latin names do."""

    def __init__(self, model: type[Named]) -> None:
        self._taken = set(model._default_manager.values_list("slug", flat=True))
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def give(self, row: Named) -> None:
        """Set an unused slug on the row, and mark that slug as taken."""
        Named.choose_slug(row, ())  # a button whose set is unsaved is not in a workshop
        stem = row.slug
        while row.slug in self._taken:
            row.slug = f"{stem}-{next(self._numbers[stem])}"
        self._taken.add(row.slug)


class _Catalogue:
    """An in-memory copy of the catalogue, which rows change and `save` writes back."""

    def __init__(self) -> None:
        self.snapshot = _snapshot()  # first, so that an edit while the rest is read is noticed
        self.set_slugs, self.button_slugs = _SlugAllocator(ButtonSet), _SlugAllocator(Button)
        self.new_sets: list[ButtonSet] = []
        self.added: list[Button] = []
        self.updated: list[Button] = []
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
        self.first_rows: dict[str, Row] = {}

    def check(self, row: Row) -> RowResult:
        """Merge a row into the copy, reporting a bad row in place of raising."""
        try:
            return self._merge(row)
        except (_BadRow, RecipeError) as error:
            return RowResult(row, RowStatus.BAD, str(error))

    def save(self, before_commit: Callable[[], None]) -> None:
        """Write the changes, or raise `CatalogueChanged` if the database has changed since."""
        if not (self.added or self.updated):
            return
        with transaction.atomic():
            if _snapshot(lock=True) != self.snapshot:
                raise CatalogueChanged
            ButtonSet.objects.bulk_create(self.new_sets)
            _write_buttons(self.added, self.updated)
            before_commit()

    def _merge(self, row: Row) -> RowResult:
        """Merge a row into the copy, or raise `_BadRow` or `RecipeError`."""
        if row.fault:
            raise _BadRow(row.fault)
        if feature := _SKIPPED_SETS.get(fold(row.set)):
            return RowResult(row, RowStatus.SKIPPED, feature)
        # Even one that staff have since renamed or deleted: that was their choice.
        if entry := self.published.get((fold(row.set), fold(row.name))):
            if row.recipe == entry.recipe or _cleaned_recipe(row) == entry.recipe:
                return RowResult(row, RowStatus.UNCHANGED)
            return RowResult(row, RowStatus.SKIPPED, "a published button keeps its own recipe")
        _check_name("name", row.name)
        _check_name("set", row.set)
        row = replace(row, recipe=_cleaned_recipe(row))
        first = self.first_rows.setdefault(fold(row.name), row)
        if _compared_fields(first) != _compared_fields(row):
            raise _BadRow(f"{first.place} has a different button of the same name.")
        button = self.buttons.get(fold(row.name))
        return self._update(button, row) if button else self._add(row)

    def _add(self, row: Row) -> RowResult:
        """Queue a new button for saving, with its set if that is new too."""
        if fold(row.set) not in self.sets:
            new_set = self.sets[fold(row.set)] = ButtonSet(name=row.set)
            new_set.derive()
            self.set_slugs.give(new_set)
            self.new_sets.append(new_set)
        button = self.buttons[fold(row.name)] = Button(
            set=self.sets[fold(row.set)],
            name=row.name,
            recipe=row.recipe,
            tournament_legal=bool(row.tournament_legal),
            special=row.special,
            awaited_special=row.awaited_special,
            in_random_draws=row.in_random_draws,
        )
        button.derive()
        self.button_slugs.give(button)
        self.added.append(button)
        legal = ", tournament legal" * button.tournament_legal
        return RowResult(
            row,
            RowStatus.ADDED,
            f"{button.set}, {row.recipe or 'no recipe'}{legal}",
            button.waits_for,
        )

    def _update(self, button: Button, row: Row) -> RowResult:
        """Queue the row's changes to a button. Raise `_BadRow` if it only shares the name."""
        if button.published_as or button.set != self.sets.get(fold(row.set)):
            if button.recipe == row.recipe:
                return RowResult(row, RowStatus.UNCHANGED)
            raise _BadRow(f"{button.set} has a button of that name. Give this one another.")
        changes = []
        if button.recipe != row.recipe:
            changes.append(f"{button.recipe} becomes {row.recipe}")
            button.recipe = row.recipe
        if row.tournament_legal not in (None, button.tournament_legal):
            changes.append(f"{'now' if row.tournament_legal else 'no longer'} tournament legal")
            button.tournament_legal = bool(row.tournament_legal)
        if not changes:
            return RowResult(row, RowStatus.UNCHANGED)
        button.derive()
        self.updated.append(button)
        return RowResult(row, RowStatus.UPDATED, ", ".join(changes), button.waits_for)


def _compared_fields(row: Row) -> tuple[object, ...]:
    return fold(row.set), row.recipe, row.tournament_legal


def _check_name(column: str, name: str) -> None:
    """Raise `_BadRow` if a button's or set's name is empty or invalid."""
    if not name.strip():
        raise _BadRow(f"Its {column} is empty.")
    try:
        Button._meta.get_field("name").run_validators(name)
    except ValidationError as error:
        raise _BadRow(f"Its {column} will not do. {' '.join(error.messages)}") from None


def _cleaned_recipe(row: Row) -> str:
    """Return the recipe tidied if it is playable, or as written if it needs a missing rule."""
    try:
        return tidy_recipe(row.recipe)
    except RecipeError:
        written = " ".join(row.recipe.split())
        if len(written) > MAX_RECIPE_LENGTH or not written.isprintable():
            raise
        if row.awaited_special or (not written and playability.makes_recipe(row.special)):
            return written
        if playability.awaited_skills(written) and _has_valid_dice(written):
            return written
        raise


def _has_valid_dice(recipe: str) -> bool:
    """Return True if each die is valid alone. A skill we lack may change a recipe's limits."""
    try:
        for die in recipe.split():
            parse_die(playability.without_awaited_skills(die))
    except RecipeError:
        return False
    return True
