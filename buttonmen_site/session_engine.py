"""The session engine, and a check that SECRET_KEY matches the stored sessions."""

from django.contrib.sessions.backends.base import UpdateError
from django.core import signing
from django.db import connection
from django.utils import timezone

from accounts.models import Session, sessions
from infra.database_outages import is_outage
from infra.internals.session_store import CustomReadSessionStore
from infra.prepared import Param, PreparedQuery

_BY_KEY = PreparedQuery(lambda: Session.objects.filter(session_key=Param("key")))


class SessionStore(CustomReadSessionStore, sessions.SessionStore):
    """Do not rename this class: its name salts the signature of every stored session."""

    def save(self, must_create: bool = False) -> None:
        """Save the session. In a database outage, raise the database's error, not `UpdateError`.

        Django takes any failure to mean that the session was deleted, and answers 400.
        """
        try:
            super().save(must_create)
        except UpdateError as error:
            if (cause := error.__context__) and is_outage(cause):
                raise cause from cause.__cause__
            raise

    def read_session(self, key: str) -> Session | None:
        session = _BY_KEY.first(key=key) if key.isalnum() else None
        return session if session and session.expire_date > timezone.now() else None


def secret_key_matches_sessions() -> bool:
    """Return False if another secret key signed the latest session.

    That happens with the wrong data folder, for which the settings make a new key.
    """
    if Session._meta.db_table not in connection.introspection.table_names():
        return True
    signed = Session.objects.order_by("expire_date").values_list("session_data", flat=True).last()
    try:
        if signed:
            signing.loads(signed, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
