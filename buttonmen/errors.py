"""What the rules refuse. Every message is written to be shown to a player as it is."""

from collections.abc import Mapping

from buttonmen.dice import Die


class RecipeError(ValueError):
    """A recipe that is malformed, or that breaks a limit."""


class IllegalMove(ValueError):
    """A move that the rules do not allow in this position."""


class UnfinishedAttack(IllegalMove):
    """An attack that is legal once one more thing is said. One of the three fields says what."""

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
