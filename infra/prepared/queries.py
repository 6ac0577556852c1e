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
    """In a filter, a whole number or a string that is given by this name to each `PreparedQuery.all`."""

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
        plan = self._plan
        params = [values[each.name] if isinstance(each, Param) else each for each in plan.params]
        return plan.instances(execute(plan.sql, params).fetchall())

    def first(self, **values: int | str) -> M | None:
        return next(iter(self.all(**values)), None)

    @cached_property
    def _plan(self) -> "_CompiledQuery":
        return _CompiledQuery(self._queryset())


class _CompiledQuery:
    """What Django's `ModelIterable` works out afresh for each query."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler: Any = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self._compiler, self._maker = compiler, _InstanceBuilder(compiler.klass_info, columns)
        self._converters = compiler.get_converters(columns) | {
            place: ([_from_json], column)
            for place, column in enumerate(columns)
            if isinstance(getattr(column, "target", None), JSONField)
        }

    def instances(self, rows: Iterable[Row]) -> list[Any]:
        found = []
        for row in self._compiler.apply_converters(rows, self._converters):
            found.append(instance := self._maker.make(row))
            for name, place in self._compiler.annotation_col_map.items():
                setattr(instance, name, row[place])
        return found


class _InstanceBuilder:
    """Makes an object of one model's part of a row, and gives it those that are joined to it."""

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
        """As unpickling does. `Model.__init__` has a dozen things to ask about each field."""
        if row[self._key] is None:
            return None
        instance, state = object.__new__(self._model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        instance.__dict__ = dict(zip(self._names, row[self._part], strict=True), _state=state)
        for maker, link, link_back in self._joined:
            link(instance, other := maker.make(row))
            if other is not None:
                link_back(other, instance)
        return instance


def _from_json(text: str | None, *_: object) -> Any:
    return None if text is None else msgspec.json.decode(text)
