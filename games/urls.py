from django.urls import include, path

from games import pages
from games.table import views as table

urlpatterns = [
    path("games/<int:pk>/", pages.game, name="game"),
    path("games/<int:pk>/log/", table.whole_log, name="game_log"),
    path("", include("games.home.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.picker.urls")),
    path("", include("games.clocks.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.browse.urls")),
    path("", include("games.rules.urls")),
    path("", include("games.workshop.urls")),
]
