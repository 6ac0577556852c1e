"""Routes for leaderboards, profiles and reporting a player."""

from django.urls import path

from stats.players import report_to_staff, views

urlpatterns = [
    path("players/", views.leaderboards, name="players"),
    path("players/<str:name>/", views.profile, name="player"),
    path("players/<str:name>/report/", report_to_staff.report, name="report_player"),
    path(
        "report/description/<int:pk>/",
        report_to_staff.report_description,
        name="report_description",
    ),
]
