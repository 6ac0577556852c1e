"""Routes for the button statistics pages."""

from django.urls import path

from stats.buttons import new_duel_views, views

urlpatterns = [
    path("buttons/", views.buttons, name="buttons"),
    path("buttons.csv", views.buttons_csv, name="buttons_csv"),
    path("buttons/<slug:slug>/", views.button, name="button"),
    path("match-ups/", views.matchups, name="matchups"),
    path("sets-and-skills/", views.sets_and_skills, name="groups"),
    path("sets/<slug:slug>/", views.button_set, name="set"),
    path("odds/", new_duel_views.odds, name="odds"),
    path("fair-opponent/", new_duel_views.pick_fair_opponent, name="fair_opponent"),
]
