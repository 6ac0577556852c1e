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
