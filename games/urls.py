from django.urls import include, path

from games import pages

urlpatterns = [
    path("games/<int:pk>/", pages.game, name="game"),
    path("", include("games.table.urls")),
    path("", include("games.home.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.computer.urls")),
    path("", include("games.picker.urls")),
    path("", include("games.clocks.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.browse.urls")),
    path("", include("games.rules.urls")),
    path("", include("games.workshop.urls")),
]
