"""The route of the game search."""

from django.urls import path

from stats.search import views

urlpatterns = [path("games/", views.games, name="games")]
