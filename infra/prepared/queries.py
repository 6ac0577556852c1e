"""`PreparedQuery`: a queryset that is compiled to SQL once, and run with different values."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Expression, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState

from infra.prepared.cursors import execute

M = TypeVar("M", bound=Model, covariant=True)
Row = Sequence[Any]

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
    def _compiled(self) -> "_CompiledQuery":
        return _CompiledQuery(self._queryset())


class _CompiledQuery:
    """The SQL and converters that Django's `ModelIterable` works out again for each query."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler: Any = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self._compiler, self._builder = compiler, _InstanceBuilder(compiler.klass_info, columns)
        self._converters = compiler.get_converters(columns) | {
            place: ([_from_json], column)
            for place, column in enumerate(columns)
            if isinstance(getattr(column, "target", None), JSONField)
        }

    def instances(self, rows: Iterable[Row]) -> list[Any]:
        found = []
        for row in self._compiler.apply_converters(rows, self._converters):
            found.append(instance := self._builder.make(row))
            for name, place in self._compiler.annotation_col_map.items():
                setattr(instance, name, row[place])
        return found


class _InstanceBuilder:
    """Builds one model's instance from its part of a row, with the instances joined to it."""

    def __init__(self, info: dict[str, Any], columns: Sequence[Any]) -> None:
        self._model, places = info["model"], info["select_fields"]
        self._part = slice(places[0], places[-1] + 1)
        self._names = [column.target.attname for column in columns[self._part]]
        self._key = places[self._names.index(self._model._meta.pk.attname)]
        self._joined = [
            (_InstanceBuilder(each, columns), each["local_setter"], each["remote_setter"])
            for each in info.get("related_klass_infos", [])
        ]

    def make(self, row: Row) -> Any:
        """Build the instance as unpickling does, since `Model.__init__` is much slower."""
        if row[self._key] is None:
            return None
        instance, state = object.__new__(self._model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        instance.__dict__ = dict(zip(self._names, row[self._part], strict=True), _state=state)
        for builder, link, link_back in self._joined:
            link(instance, other := builder.make(row))
            if other is not None:
                link_back(other, instance)
        return instance


def _from_json(text: str | None, *_: object) -> Any:
    return None if text is None else msgspec.json.decode(text)
