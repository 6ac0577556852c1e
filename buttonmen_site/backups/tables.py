"""Describe the site's tables for a backup, and read and set their id sequences."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from django.apps.registry import Apps
from django.core.management import CommandError
from django.db import connection
from django.db.models import Field, Model

from infra.internals import migration_history

AnyField: TypeAlias = "Field[Any, Any]"


def check_migrations_known(migrations: Iterable[tuple[str, str]], owner: object) -> None:
    """Raise `CommandError`, naming `owner`, if this release lacks any of the migrations."""
    if unknown := set(migrations) - migration_history.on_disk():
        raise CommandError(
            f"{owner} comes from a later release: this one lacks the migration "
            f"{'.'.join(min(unknown))}. Use that release."
        )


def models_by_table(apps: Apps) -> dict[str, type[Model]]:
    """Return the models by table name. The cache has no model, and needs no backup."""
    models = apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def fields_by_column(model: type[Model]) -> dict[str, AnyField]:
    """Return the model's stored fields by column name."""
    return {str(f.column): f for f in model._meta.local_concrete_fields if not f.generated}


def last_id(model: type[Model]) -> int | None:
    """Return the highest id that the table's sequence has given, or None."""
    if not (id_field := model._meta.auto_field):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [model._meta.db_table, id_field.column])
        return cursor.fetchone()[0] or None


def set_last_id(last: int, model: type[Model]) -> None:
    """Set the table's sequence, so that new ids come after `last`."""
    table, id_field = model._meta.db_table, model._meta.auto_field
    assert id_field
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, id_field.column, last])
