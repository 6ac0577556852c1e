"""The route for a player's notes on a game."""

from django.urls import path

from games.web.notes import views

urlpatterns = [path("games/<int:pk>/notes/", views.notes, name="game_notes")]
