"""Routes for playing the computer, filling seats with computers and asking for advice."""

from django.urls import path

from games.web.computer import views

urlpatterns = [
    path("play/", views.play_now, name="play_now"),
    path("games/computer/", views.play, name="play_computer"),
    path("games/<int:pk>/fill/", views.fill, name="fill_with_computers"),
    path("games/<int:pk>/advice/", views.ask_advice, name="ask_advice"),
]
