class Refused(Exception):
    """Nothing was changed. The message tells the player why."""


class NotYourSeat(Refused):
    """The person asking has no say in this."""


class OneMoreThing(Refused):
    """Nothing is wrong with the move, but it has something left to say."""
