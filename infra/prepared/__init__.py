"""Prepared queries: SQL for the most frequent statements, compiled once and reused.

The ORM takes several times longer to write a query than the database takes to answer it. This is
the one package that leans on Django's compiler. On PostgreSQL its statements are also prepared.
"""

from infra.prepared.queries import Param, PreparedQuery
from infra.prepared.writes import fields_except, insert, update

__all__ = ["Param", "PreparedQuery", "fields_except", "insert", "update"]
