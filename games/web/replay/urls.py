"""Routes for a game's replay, its downloadable record and its dice check."""

from django.urls import path

from games.web.replay import views

urlpatterns = [
    path("games/<int:pk>/replay/", views.replay, name="replay"),
    path("games/<int:pk>/replay/<str:number>/", views.replay, name="replay"),
    path("games/<int:pk>/record.json", views.record, name="game_record"),
    path("games/<int:pk>/verify/", views.verify, name="verify_game"),
]
