"""A base class that lets a database session store choose how a session's row is read."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession


class CustomReadSessionStore(db.SessionStore):
    def read_session(self, key: str) -> AbstractBaseSession | None:
        """Return the session with this key, or None if it is missing or has expired."""
        raise NotImplementedError

    def _get_session_from_db(self) -> AbstractBaseSession | None:
        session = self.read_session(self.session_key or "")
        if session is None:
            self._session_key = None  # so that saving makes a new key, and never uses the client's
        return session
