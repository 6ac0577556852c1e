"""Share one worker's time equally between the players who wait for it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

T = TypeVar("T")


class FairShare:
    """Orders players by the worker time that they have had. Being away earns no credit."""

    def __init__(self) -> None:
        self._ahead: dict[int, float] = {}  # seconds more than the player who was served last

    def in_order(self, waiting: Mapping[int, T]) -> list[tuple[int, T]]:
        """Sort the players and their work. Those who have had the same time keep their order."""
        if not waiting:
            self._ahead = {}
        return sorted(waiting.items(), key=lambda each: self._ahead.get(each[0], 0))

    @contextmanager
    def charging(self, player: int) -> Iterator[None]:
        """Count the time that the block takes against this player."""
        began, level = monotonic(), self._ahead.get(player, 0)
        try:
            yield
        finally:
            self._ahead = {each: had - level for each, had in self._ahead.items() if had > level}
            self._ahead[player] = monotonic() - began
