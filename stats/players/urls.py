from django.urls import path

from stats.players import reporting, views

urlpatterns = [
    path("players/", views.leaderboards, name="players"),
    path("players/<str:name>/", views.profile, name="player"),
    path("players/<str:name>/report/", reporting.report, name="report_player"),
]
