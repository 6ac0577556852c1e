"""Deleting old rows a few at a time, so that no move waits long for SQLite."""

from typing import Any

from django.db.models import QuerySet

BATCH_SIZE = 500


def delete_in_batches(old: QuerySet[Any]) -> None:
    while some := list(old.values_list("pk", flat=True)[:BATCH_SIZE]):
        old.filter(pk__in=some).delete()
