"""The socket of a player's home page."""

from typing import Any

from games.home.lists import home_stamp
from games.live import broadcast
from games.live.consumers import StampConsumer


class HomeConsumer(StampConsumer):
    @property
    def user(self) -> Any:
        return self.scope["user"]

    def topics(self) -> list[str]:
        if not self.user.is_authenticated:
            return []
        return [broadcast.player_group(self.user.pk), broadcast.LOBBY]

    def stamp(self) -> str | None:
        return home_stamp(self.user) if self.user.is_authenticated else None
