"""The sockets of a player's home page and of the lobby."""

from typing import Any

from games.home.lists import GameLists
from games.home.online import others_online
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
        return GameLists(self.user).stamp if self.user.is_authenticated else None


class LobbyConsumer(HomeConsumer):
    """Nothing announces who comes and goes. That is found out when the page asks for its stamp."""

    def topics(self) -> list[str]:
        return [broadcast.LOBBY] if self.user.is_authenticated else []

    def stamp(self) -> str | None:
        if not self.user.is_authenticated:
            return None
        return GameLists(self.user).lobby_stamp(others_online(self.user))
