"""Prepared queries: SQL for the most frequent statements, compiled once and reused.

The ORM takes several times longer to build a query than the database takes to answer it. On
PostgreSQL these statements are also prepared on the server.
"""

from infra.prepared.queries import Param, PreparedQuery
from infra.prepared.writes import fields_except, insert, update

__all__ = ["Param", "PreparedQuery", "fields_except", "insert", "update"]
