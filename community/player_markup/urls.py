"""The routes of `community.player_markup`."""

from django.urls import path

from community.player_markup import views

app_name = "markup"

urlpatterns = [
    path("formatting/", views.formatting_help, name="help"),
    path("named/button/", views.button_named, name="button_named"),
    path("named/set/", views.set_named, name="set_named"),
]
