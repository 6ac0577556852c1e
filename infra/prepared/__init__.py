"""The few statements that run most often, written once and not on every call.

The ORM takes several times longer to write a query than the database takes to answer it. This is
the one package that leans on Django's compiler. On PostgreSQL its statements are also prepared.
"""

from infra.prepared.queries import Param, PreparedQuery
from infra.prepared.writes import insert, update

__all__ = ["Param", "PreparedQuery", "insert", "update"]
