"""The exceptions that refuse a player's request, with a message for them."""

from infra.database_outages import DISK_FULL as DISK_FULL
from infra.database_outages import RETRY_AFTER as RETRY_AFTER
from infra.database_outages import disk_was_full as disk_was_full
from infra.database_outages import is_disk_full as is_disk_full
from infra.database_outages import is_outage as is_outage
from infra.database_outages import note_outage as note_outage


class Refused(Exception):
    """Nothing was changed. The message tells the player why."""


class NotYourSeat(Refused):
    """The person asking is not allowed to do this."""


class IncompleteMove(Refused):
    """The move is legal so far, but needs one more choice."""


class TooOften(Refused):
    """A rate limit was reached. The request would be allowed after `wait` seconds."""

    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait
