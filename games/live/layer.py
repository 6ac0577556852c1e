import time
from typing import Any

from channels.layers import InMemoryChannelLayer

TIDY_EVERY = 60  # seconds
A_CENTURY = 100 * 365 * 24 * 3600  # seconds

News = dict[str, dict[str, str | None]]  # a message for each group


class OneProcessLayer(InMemoryChannelLayer):
    """Channels' own searches every socket for stale messages at each send and receive."""

    _tidied_at = -float("inf")

    def __init__(self, **options: Any) -> None:
        # By default a socket goes deaf a day after it joined, or at once if the clock jumps a day.
        super().__init__(group_expiry=A_CENTURY, **options)

    async def send_all(self, news: News) -> None:
        for group, message in news.items():
            await self.group_send(group, message)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._tidied_at >= TIDY_EVERY:
            self._tidied_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
