from django.urls import path

from stats.search import views

urlpatterns = [path("games/", views.games, name="games")]
