"""Routes for vacations, claiming a game on time and giving more time."""

from django.urls import path

from games.clocks import timeouts
from games.web.action_view import game_action_view
from games.web.clocks import vacation_page

urlpatterns = [
    path("vacation/", vacation_page.vacation_page, name="vacation"),
    path("games/<int:pk>/claim/", game_action_view, {"action": timeouts.claim}, "claim"),
    path("games/<int:pk>/time/", game_action_view, {"action": timeouts.give_time}, "give_time"),
]
