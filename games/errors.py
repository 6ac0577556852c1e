"""The exceptions that refuse a player's request, with a message for them."""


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
