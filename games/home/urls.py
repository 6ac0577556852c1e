from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("games/open/", views.open_games, name="open_games"),
    path("games/finished/", views.finished_games, name="finished_games"),
]
