"""The games app's routes: a game's own URL, and those of each group of pages."""

from django.urls import include, path

from games.web import game_view

urlpatterns = [
    path("games/<int:pk>/", game_view.game, name="game"),
    path("", include("games.web.table.urls")),
    path("", include("games.web.home.urls")),
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.computer.urls")),
    path("", include("games.web.clocks.urls")),
    path("", include("games.web.chat.urls")),
    path("", include("games.web.notes.urls")),
    path("", include("games.web.replay.urls")),
    path("", include("games.web.browse.urls")),
    path("", include("games.web.importing.urls")),
    path("", include("games.web.rules.urls")),
    path("", include("games.web.workshop.urls")),
]
