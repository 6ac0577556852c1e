"""The demo's forum threads."""

from collections.abc import Sequence

from accounts.models import Player


def create(visitor: Player, others: Sequence[Player]) -> None:
    """Add them to the demo."""
