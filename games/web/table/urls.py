"""Routes for the game log, what the table shows, and moving on to the next game."""

from django.urls import path

from games.web.table import display_views, next_game_views, views

urlpatterns = [
    path("games/next/", next_game_views.next_game, name="next_game"),
    path("games/<int:pk>/skip/", next_game_views.skip, name="skip_game"),
    path("games/<int:pk>/no-hints/", views.no_hints, name="no_hints"),
    path("games/<int:pk>/next-round/", display_views.next_round, name="next_round"),
    path("games/<int:pk>/sides/", display_views.show_sides, name="show_sides"),
    path("games/<int:pk>/log/", views.whole_log, name="game_log"),
]
