"""Take past private games out of every figure, and note the name that each button played as.

The totals and ratings are then rebuilt, which also corrects the ratings that rose after a loss.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery, TextField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from buttonmen.catalogue import fold


def _counting_state(apps: Apps) -> Any:
    """Return the model under the name that it had then, which mypy cannot look up."""
    return apps.get_model("stats", "Ledger")  # type: ignore[misc]


def withdraw_private_games(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    private = apps.get_model("stats", "Summary").objects.filter(game__is_private=True)
    if private.filter(for_buttons=True).exists():
        apps.get_model("stats", "Strength").objects.all().delete()
        _counting_state(apps).objects.update(games_fitted=0, fitted_at=None)
    private.update(rated=False, for_buttons=False, rolls={})
    results = apps.get_model("stats", "Result").objects.filter(summary__in=private)
    results.update(is_private=True, for_buttons=False)


def note_names_played(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    results = apps.get_model("stats", "Result").objects
    with_one_button = apps.get_model("games", "Seat").objects.filter(
        game__summary=OuterRef("summary"),
        number=OuterRef("seat"),
        stored_buttons__data__1__isnull=True,
    )
    name = Subquery(with_one_button.order_by().values_list(KT("stored_buttons__data__0__name")))
    results.update(played_as=Coalesce(name, Value(""), output_field=TextField()))
    for played_as in list(results.values_list("played_as", flat=True).distinct()):
        results.filter(played_as=played_as).update(played_as=fold(played_as))


def ask_for_rebuild(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    _counting_state(apps).objects.update(needs_rebuild=True)


class Migration(migrations.Migration):
    dependencies = [("stats", "0002_private_games_and_names_played")]

    operations = [
        migrations.RunPython(withdraw_private_games, migrations.RunPython.noop),
        migrations.RunPython(note_names_played, migrations.RunPython.noop),
        migrations.RunPython(ask_for_rebuild, migrations.RunPython.noop),
    ]
