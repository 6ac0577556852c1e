from django.db import OperationalError, connection

OUTAGE = "The site cannot reach its database just now. Try again in a moment."
RETRY_AFTER = "5"  # seconds


def is_outage(error: BaseException | None) -> bool:
    """Whether PostgreSQL is out of reach, full or shutting down, rather than refusing a query."""
    if not (isinstance(error, OperationalError) and connection.vendor == "postgresql"):
        return False
    state = getattr(error.__cause__, "sqlstate", None)  # none, if no server answered
    return state is None or state.startswith(("08", "53", "57P"))


class Refused(Exception):
    """Nothing was changed. The message tells the player why."""


class NotYourSeat(Refused):
    """The person asking has no say in this."""


class OneMoreThing(Refused):
    """Nothing is wrong with the move, but it has something left to say."""


class TooOften(Refused):
    """It would be allowed after `wait` seconds."""

    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait
