"""Routes for finding an opponent."""

from django.urls import path

from matchmaking.web import views

app_name = "matchmaking"
urlpatterns = [
    path("", views.find, name="find"),
    path("cancel/", views.cancel, name="cancel"),
    path("banner/", views.banner, name="banner"),
]
