"""Routes for the home page, its full lists of games, and the lobby."""

from django.urls import URLPattern, path

from games.web.home import views


def _whole_list_route(name: str, title: str) -> URLPattern:
    route = f"games/{name.replace('_', '-')}/"
    return path(route, views.whole_list, {"name": name, "title": title}, f"{name}_games")


urlpatterns = [
    path("", views.home, name="home"),
    path("games/open/", views.lobby, name="open_games"),
    _whole_list_route("your_turn", "Your turn"),
    _whole_list_route("waiting", "Waiting"),
    _whole_list_route("challenges", "Challenges"),
    _whole_list_route("finished", "Finished games"),
]
