"""Routes for How to play, the rules reference and each format's rules."""

from django.urls import path

from games.web.rules import views

urlpatterns = [
    path("how-to-play/", views.how_to_play, name="how_to_play"),
    path("rules/", views.reference, name="rules"),
    path("rules/formats/<slug:name>/", views.format_rules, name="format_rules"),
]
