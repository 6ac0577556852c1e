"""The exceptions that the rules raise. Every message is written to be shown to a player."""

from collections.abc import Mapping

from buttonmen.dice import Die


class RecipeError(ValueError):
    """A recipe that is malformed, or that breaks a limit."""


class IllegalMove(ValueError):
    """A move that the rules do not allow in this position."""


class UnfinishedAttack(IllegalMove):
    """An attack that lacks its kind, Fire help or Turbo size.

    One of the three fields says which.
    """

    def __init__(
        self,
        message: str,
        kinds: tuple[str, ...] = (),
        fire: int = 0,
        turbo: Mapping[int, Die] | None = None,
    ) -> None:
        super().__init__(message)
        self.kinds = kinds  # to choose among
        self.fire = fire  # the least help that will do
        self.turbo = turbo or {}  # by the attacker's place: the die that needs a size
