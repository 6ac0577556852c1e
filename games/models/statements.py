"""The few statements that every move runs, written once and not on every call.

The ORM takes several times longer to write a query than the database takes to answer it. This is
the one module that leans on Django's compiler. On PostgreSQL its statements are also prepared.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model, covariant=True)

MOST_KEPT = 50  # cursors, for each connection to PostgreSQL
_BIGGEST = 2**63 - 1


class Blank(Expression):
    """In a filter, a whole number or a string that is given by this name to each `Reading.all`."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Reading(Generic[M]):
    """A queryset that is compiled once. It may join, annotate, defer and lock, but not prefetch."""

    def __init__(self, queryset: Callable[[], QuerySet[M]]) -> None:
        self._queryset = queryset  # not called until every model is loaded

    def all(self, **values: int | str) -> list[M]:
        if any(isinstance(value, int) and abs(value) > _BIGGEST for value in values.values()):
            return []  # as the ORM finds, where SQLite would raise
        plan = self._plan
        params = [values[each.name] if isinstance(each, Blank) else each for each in plan.params]
        return plan.instances(_run(plan.sql, params).fetchall())

    def first(self, **values: int | str) -> M | None:
        return next(iter(self.all(**values)), None)

    @cached_property
    def _plan(self) -> "_Plan":
        return _Plan(self._queryset())


class _Plan:
    """What Django's `ModelIterable` works out afresh for each query."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler: Any = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        own = compiler.klass_info["select_fields"]
        self._compiler, self._model = compiler, queryset.model
        self._converters = compiler.get_converters(columns)
        self._own = slice(own[0], own[-1] + 1)
        self._names = [column.target.attname for column in columns[self._own]]
        self._joined = get_related_populators(  # type: ignore[call-arg]  # stubs of a later Django
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def instances(self, rows: Iterable[Sequence[Any]]) -> list[Any]:
        found = []
        for row in self._compiler.apply_converters(rows, self._converters):
            instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[self._own])
            for joined in self._joined:
                joined.populate(row, instance)
            for name, place in self._compiler.annotation_col_map.items():
                setattr(instance, name, row[place])
            found.append(instance)
        return found


def insert(rows: Iterable[Model]) -> None:
    """Add rows of one model. They are not told their new keys, and no signal is sent."""
    if not (rows := list(rows)):
        return
    sql, fields = _insertion(type(rows[0]), len(rows))
    _run(sql, [value for row in rows for value in _values(row, fields)])


def update(changes: Mapping[Model, tuple[str, ...]]) -> None:
    """Save these fields of each row. PostgreSQL gets one statement, and locks in any order."""
    by_sql = defaultdict(list)
    for row, names in changes.items():
        sql, fields = _update(type(row), names)
        by_sql[sql].append(_values(row, fields))
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        together = _as_one(*(sql for sql, rows in by_sql.items() for _ in rows))
        _run(together, [value for rows in by_sql.values() for row in rows for value in row])
    else:
        for sql, rows in by_sql.items():
            database.cursor().executemany(sql, rows)


@cache
def _as_one(*updates: str) -> str:
    steps = ", ".join(f"step{number} AS ({sql})" for number, sql in enumerate(updates[:-1]))
    return f"WITH {steps} {updates[-1]}" if steps else updates[-1]


@cache
def _insertion(model: type[Model], count: int) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {rows}', fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    table, key = model._meta.db_table, model._meta.pk
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{table}" SET {settings} WHERE "{key.column}" = %s', [*fields, key]


def _values(row: Model, fields: Sequence[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def _run(sql: str, params: Sequence[Any]) -> Any:
    """Gives the cursor, which is not to be closed."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    cursor = _kept_cursor(database, sql) if database.vendor == "postgresql" else database.cursor()
    cursor.execute(sql, params)
    return cursor


def _kept_cursor(database: Any, sql: str) -> Any:
    """Django's usual cursor writes values into the SQL, so PostgreSQL would plan it every time.

    One that is kept for a single statement also remembers how to convert each column.
    """
    from django.db.backends.postgresql.base import ServerBindingCursor  # psycopg is 9 MB

    database.ensure_connection()
    kept = vars(database.connection).setdefault("kept_cursors", {})
    if sql not in kept:
        if len(kept) >= MOST_KEPT:
            kept.clear()
        with database.wrap_database_errors:
            kept[sql] = ServerBindingCursor(database.connection)  # type: ignore[call-arg]
    return database._prepare_cursor(kept[sql])
