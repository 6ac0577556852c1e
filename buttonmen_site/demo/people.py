"""The demo's profiles, follows and private messages."""

from collections.abc import Sequence

from accounts.models import Player


def create(visitor: Player, others: Sequence[Player]) -> None:
    """Add them to the demo."""
