from django.urls import path

from stats.players import views

urlpatterns = [
    path("players/", views.leaderboards, name="players"),
    path("players/<str:name>/", views.profile, name="player"),
]
