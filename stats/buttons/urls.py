from django.urls import path

from stats.buttons import new_game, views

urlpatterns = [
    path("buttons/", views.buttons, name="buttons"),
    path("buttons.csv", views.buttons_csv, name="buttons_csv"),
    path("buttons/<slug:slug>/", views.button, name="button"),
    path("match-ups/", views.matchups, name="matchups"),
    path("sets-and-skills/", views.groups, name="groups"),
    path("sets/<slug:slug>/", views.button_set, name="set"),
    path("odds/", new_game.odds, name="odds"),
    path("fair-opponent/", new_game.pick_fair_opponent, name="fair_opponent"),
]
