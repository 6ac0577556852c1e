"""The routes of `community.watch`."""

from django.urls import path

from community.watch import views

app_name = "watch"

urlpatterns = [
    path("watch/", views.index, name="index"),
    path("games/<int:pk>/dice/", views.dice, name="dice"),
    path("games/<int:pk>/replay/<str:number>/dice/", views.dice, name="dice"),
]
