import time

from channels.layers import InMemoryChannelLayer

TIDY_EVERY = 60  # seconds


class OneProcessLayer(InMemoryChannelLayer):
    """Channels' own searches every socket for stale messages at each send and receive."""

    _tidied_at = -float("inf")

    def _clean_expired(self) -> None:
        if time.monotonic() - self._tidied_at >= TIDY_EVERY:
            self._tidied_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
