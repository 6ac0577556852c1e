from django.urls import include, path

from games import pages
from games.answering import answer
from games.lobby import actions
from games.lobby import views as lobby
from games.table import views as table

urlpatterns = [
    path("", include("games.clocks.urls")),
    path("", lobby.home, name="home"),
    path("games/new/", lobby.new_game, name="new_game"),
    path("games/new/preview/", lobby.button_preview, name="button_preview"),
    path("games/open/", lobby.open_games, name="open_games"),
    path("games/finished/", lobby.finished_games, name="finished_games"),
    path("games/<int:pk>/", pages.game, name="game"),
    path("games/<int:pk>/log/", table.whole_log, name="game_log"),
    path("games/<int:pk>/join/", lobby.take_seat, name="take_seat"),
    path("games/<int:pk>/invite/", lobby.invite, name="invite"),
    path("games/<int:pk>/leave/", answer, {"action": actions.leave}, "leave"),
    path("games/<int:pk>/decline/", answer, {"action": actions.decline}, "decline"),
    path("games/<int:pk>/withdraw/", answer, {"action": actions.withdraw}, "withdraw"),
    path("", include("games.chat.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.browse.urls")),
    path("", include("games.rules.urls")),
    path("", include("games.workshop.urls")),
]
