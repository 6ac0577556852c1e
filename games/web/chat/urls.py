"""The route for a game's chat."""

from django.urls import path

from games.web.chat import views

urlpatterns = [path("games/<int:pk>/chat/", views.chat, name="game_chat")]
