"""Sessions, read by a statement that is written only once."""

from django.contrib.sessions.backends.base import UpdateError
from django.utils import timezone

from accounts.models import Session, sessions
from infra.database_outages import is_outage
from infra.prepared import Param, PreparedQuery

_BY_KEY = PreparedQuery(lambda: Session.objects.filter(session_key=Param("key")))


class SessionStore(sessions.SessionStore):  # the name salts the signature of every stored session
    def save(self, must_create: bool = False) -> None:
        """Django takes any failure to mean that the session was deleted, and answers 400."""
        try:
            super().save(must_create)
        except UpdateError as error:
            if (cause := error.__context__) and is_outage(cause):
                raise cause from cause.__cause__
            raise

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = _BY_KEY.first(key=key) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
