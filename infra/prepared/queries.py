"""`PreparedQuery`: a queryset that is compiled to SQL once, and run with different values."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db.models import Expression, Field, Model, QuerySet

from infra.internals.prepared_cursors import execute
from infra.internals.query_compiler import CompiledQuery

M = TypeVar("M", bound=Model, covariant=True)

_MAX_INTEGER = 2**63 - 1


class Param(Expression):
    """A placeholder in a filter, for an integer or string passed by name to `PreparedQuery`."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class PreparedQuery(Generic[M]):
    """A queryset that is compiled once. It may join, annotate, defer and lock, but not prefetch."""

    def __init__(self, queryset: Callable[[], QuerySet[M]]) -> None:
        self._queryset = queryset  # not called until every model is loaded

    def all(self, **values: int | str) -> list[M]:
        """Run the query with a value for each `Param`, and return its model instances."""
        if any(isinstance(value, int) and abs(value) > _MAX_INTEGER for value in values.values()):
            return []  # as the ORM finds, where SQLite would raise
        compiled = self._compiled
        params = [
            values[each.name] if isinstance(each, Param) else each for each in compiled.params
        ]
        return compiled.instances(execute(compiled.sql, params).fetchall())

    def first(self, **values: int | str) -> M | None:
        return next(iter(self.all(**values)), None)

    @cached_property
    def _compiled(self) -> CompiledQuery:
        return CompiledQuery(self._queryset())
