from django.urls import include, path

from stats import views

app_name = "stats"
urlpatterns = [
    path("", views.index, name="index"),
    path("", include("stats.players.urls")),
    path("", include("stats.search.urls")),
]
