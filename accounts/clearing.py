"""Deleting old rows a few at a time, so that no move waits long for SQLite."""

from typing import Any

from django.db.models import QuerySet

AT_ONCE = 500


def clear(old: QuerySet[Any]) -> None:
    while some := list(old.values_list("pk", flat=True)[:AT_ONCE]):
        old.filter(pk__in=some).delete()
