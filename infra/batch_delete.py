"""Delete many rows in small batches, so that no other write waits long for SQLite."""

from typing import Any

from django.db.models import QuerySet

BATCH_SIZE = 500


def delete_in_batches(rows: QuerySet[Any], size: int = BATCH_SIZE) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:size]):
        rows.filter(pk__in=batch).delete()
