"""The WebSocket consumer and route of a tournament's live page, which is open to anyone."""

from typing import Any

from django.urls import re_path

from games.web.live.consumers import StampConsumer
from tournaments.models import Tournament
from tournaments.save_and_broadcast import tournament_group


class TournamentConsumer(StampConsumer):
    @property
    def tournament_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["pk"])

    def topics(self) -> list[str]:
        return [tournament_group(self.tournament_id)]

    def stamp(self) -> str | None:
        found = Tournament.objects.filter(pk=self.tournament_id).only("version").first()
        return str(found.version) if found else None


_socket: Any = TournamentConsumer.as_asgi()  # Django's stubs expect a view

websocket_urlpatterns = [re_path(r"^live/tournaments/(?P<pk>[0-9]{1,18})/$", _socket)]
