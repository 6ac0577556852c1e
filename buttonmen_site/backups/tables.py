"""The site's tables at some point in its migrations, and the counters that number their rows."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Field, Model

AnyField: TypeAlias = "Field[Any, Any]"

PLAYER_TABLE = "accounts_player"  # a database with this table is one of ours


def check_migrations_known(migrations: Iterable[tuple[str, str]], owner: object) -> None:
    if unknown := set(migrations) - set(MigrationLoader(None).disk_migrations):
        raise CommandError(
            f"{owner} comes from a later release: this one lacks the migration "
            f"{'.'.join(min(unknown))}. Use that release."
        )


def models_by_table(state: ProjectState) -> dict[str, type[Model]]:
    """By table. The cache has no model, and holds nothing worth keeping."""
    models = state.apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def fields_by_column(model: type[Model]) -> dict[str, AnyField]:
    """By column."""
    return {str(f.column): f for f in model._meta.local_concrete_fields if not f.generated}


def last_id(model: type[Model]) -> int | None:
    if not (counted := model._meta.auto_field):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [model._meta.db_table, counted.column])
        return cursor.fetchone()[0] or None


def set_last_id(last: int, model: type[Model]) -> None:
    table, counted = model._meta.db_table, model._meta.auto_field
    assert counted
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, counted.column, last])
