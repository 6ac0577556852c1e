"""The few statements that run most often, written once and not on every call.

The ORM takes several times longer to write a query than the database takes to answer it. This is
the one package that leans on Django's compiler. On PostgreSQL its statements are also prepared.
"""

from games.models.statements.reading import Blank, Reading
from games.models.statements.writing import insert, update

__all__ = ["Blank", "Reading", "insert", "update"]
