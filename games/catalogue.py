"""Stocking the database with the published buttons."""

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.db import transaction

from buttonmen.catalogue import published_sets


@transaction.atomic
def add_published_sets(migrated: Apps | None = None) -> None:
    """Add each set that the database has never had. Staff's edits to the others are kept."""
    apps = migrated or current_apps
    try:
        sets, buttons = apps.get_model("games.ButtonSet"), apps.get_model("games.Button")
    except LookupError:
        return  # only other apps have been migrated so far
    known = set(sets.objects.values_list("published_as", flat=True))
    for published in published_sets():
        if published.name in known:
            continue
        button_set = sets.objects.create(name=published.name, published_as=published.name)
        buttons.objects.bulk_create(
            buttons(
                set=button_set,
                name=entry.name,
                recipe=entry.recipe,
                tournament_legal=entry.tournament_legal,
            )
            for entry in published.buttons
        )
