"""Whether a player may write to others now."""

from typing import Literal

from accounts.models import Player

Kind = Literal["post", "edit", "message", "profile"]


def check_may_write(player: Player, kind: Kind, text: str) -> None:
    """Raise `Refused` if the player may not write this now. Call it in the write's transaction."""
