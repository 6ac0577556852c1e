"""Routes for the home page, its full lists of games, and the lobby."""

from django.urls import path

from games.web.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("games/open/", views.lobby, name="open_games"),
    *(
        path(f"games/{name.replace('_', '-')}/", views.whole_list, {"name": name}, f"{name}_games")
        for name in views.LIST_TITLES
    ),
]
