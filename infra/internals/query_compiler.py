"""Compile a queryset to SQL once, and build model instances from its rows, for `infra.prepared`."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS
from django.db.models import JSONField, QuerySet
from django.db.models.base import ModelState

Row = Sequence[Any]


class CompiledQuery:
    """A queryset's SQL, parameters and converters, which Django would work out for each query."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler: Any = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self._compiler, self._builder = compiler, _InstanceBuilder(compiler.klass_info, columns)
        self._converters = compiler.get_converters(columns) | {
            index: ([_from_json], column)
            for index, column in enumerate(columns)
            if isinstance(getattr(column, "target", None), JSONField)
        }

    def instances(self, rows: Iterable[Row]) -> list[Any]:
        """Return a model instance for each row, with its annotations and related objects."""
        found = []
        for row in self._compiler.apply_converters(rows, self._converters):
            found.append(instance := self._builder.build(row))
            for name, index in self._compiler.annotation_col_map.items():
                setattr(instance, name, row[index])
        return found


class _InstanceBuilder:
    """Builds one model's instance from its columns of a row, with its `select_related` objects."""

    def __init__(self, info: dict[str, Any], columns: Sequence[Any]) -> None:
        self._model, indexes = info["model"], info["select_fields"]
        self._slice = slice(indexes[0], indexes[-1] + 1)
        self._names = [column.target.attname for column in columns[self._slice]]
        self._pk_index = indexes[self._names.index(self._model._meta.pk.attname)]
        self._related = [
            (_InstanceBuilder(each, columns), each["local_setter"], each["remote_setter"])
            for each in info.get("related_klass_infos", [])
        ]

    def build(self, row: Row) -> Any:
        """Return the instance, or None if an outer join found no row.

        Like unpickling, this skips `Model.__init__`, which makes many checks for each field.
        """
        if row[self._pk_index] is None:
            return None
        instance, state = object.__new__(self._model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        instance.__dict__ = dict(zip(self._names, row[self._slice], strict=True), _state=state)
        for builder, link, link_back in self._related:
            link(instance, other := builder.build(row))
            if other is not None:
                link_back(other, instance)
        return instance


def _from_json(text: str | None, *_: object) -> Any:
    return None if text is None else msgspec.json.decode(text)
