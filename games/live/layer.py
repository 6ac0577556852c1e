import time

from channels.layers import InMemoryChannelLayer

TIDY_EVERY = 60  # seconds

News = dict[str, dict[str, str | None]]  # a message for each group


class OneProcessLayer(InMemoryChannelLayer):
    """Channels' own searches every socket for stale messages at each send and receive."""

    _tidied_at = -float("inf")

    async def send_all(self, news: News) -> None:
        for group, message in news.items():
            await self.group_send(group, message)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._tidied_at >= TIDY_EVERY:
            self._tidied_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
