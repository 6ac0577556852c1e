"""Routes for all statistics pages."""

from django.urls import include, path

from stats import front_page
from stats.dice.views import dice

app_name = "stats"
urlpatterns = [
    path("", front_page.index, name="index"),
    path("", include("stats.buttons.urls")),
    path("dice/", dice, name="dice"),
    path("", include("stats.players.urls")),
    path("", include("stats.search.urls")),
]
