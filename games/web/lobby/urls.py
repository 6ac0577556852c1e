"""Routes for creating, joining, leaving and cancelling a game, and for rematches."""

from django.urls import include, path

from games.setup import actions
from games.web.action_view import game_action_view
from games.web.lobby import (
    answer_in_list_view,
    button_preview_view,
    challenge_link_view,
    game_setup_views,
)

urlpatterns = [
    path("games/new/", game_setup_views.new_game, name="new_game"),
    path("games/new/preview/", button_preview_view.button_preview, name="button_preview"),
    path("", include("games.web.picker.urls")),
    path("challenge/<slug:key>/", challenge_link_view.challenge, name="challenge"),
    path("games/<int:pk>/rematch/", game_setup_views.rematch, name="rematch"),
    path("games/<int:pk>/join/", game_setup_views.take_seat, name="take_seat"),
    path("games/<int:pk>/answer/", answer_in_list_view.answer_in_list, name="answer_in_list"),
    path("games/<int:pk>/invite/", game_setup_views.invite, name="invite"),
    path("games/<int:pk>/leave/", game_action_view, {"action": actions.leave}, "leave"),
    path("games/<int:pk>/decline/", game_action_view, {"action": actions.decline}, "decline"),
    path("games/<int:pk>/withdraw/", game_action_view, {"action": actions.withdraw}, "withdraw"),
]
