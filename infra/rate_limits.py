import time


class Pace:
    """Hands out moments `gap` seconds apart, in the order asked. The first few need not wait."""

    def __init__(self, gap: float, at_once: int = 1) -> None:
        self._gap = gap
        self._lead = gap * (at_once - 1)
        self._free_at = -float("inf")

    def book(self) -> float:
        """By `time.monotonic`. It may be in the past."""
        start = max(self._free_at, time.monotonic())
        self._free_at = start + self._gap
        return start - self._lead
