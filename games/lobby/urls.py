from django.urls import path

from games.answering import answer
from games.lobby import actions, links, views

urlpatterns = [
    path("games/new/", views.new_game, name="new_game"),
    path("challenge/<slug:key>/", links.challenge, name="challenge"),
    path("games/<int:pk>/rematch/", views.rematch, name="rematch"),
    path("games/<int:pk>/join/", views.take_seat, name="take_seat"),
    path("games/<int:pk>/invite/", views.invite, name="invite"),
    path("games/<int:pk>/leave/", answer, {"action": actions.leave}, "leave"),
    path("games/<int:pk>/decline/", answer, {"action": actions.decline}, "decline"),
    path("games/<int:pk>/withdraw/", answer, {"action": actions.withdraw}, "withdraw"),
]
