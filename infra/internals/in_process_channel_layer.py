import time
from typing import Any

from channels.layers import InMemoryChannelLayer

CLEANUP_INTERVAL = 60  # seconds
GROUP_EXPIRY = 100 * 365 * 24 * 3600  # seconds

GroupMessages = dict[str, dict[str, str | None]]  # a message for each group


class InProcessChannelLayer(InMemoryChannelLayer):
    """Channels' own searches every socket for stale messages at each send and receive."""

    _tidied_at = -float("inf")

    def __init__(self, **options: Any) -> None:
        # By default a socket goes deaf a day after it joined, or at once if the clock jumps a day.
        super().__init__(group_expiry=GROUP_EXPIRY, **options)

    async def send_all(self, news: GroupMessages) -> None:
        for group, message in news.items():
            await self.group_send(group, message)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._tidied_at >= CLEANUP_INTERVAL:
            self._tidied_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
