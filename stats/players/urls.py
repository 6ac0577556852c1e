"""Routes for leaderboards, profiles and reporting a player."""

from django.urls import path

from stats.players import report_form, views

urlpatterns = [
    path("players/", views.leaderboards, name="players"),
    path("players/<str:name>/", views.profile, name="player"),
    path("players/<str:name>/report/", report_form.report, name="report_player"),
]
