from django.urls import path

from games.picker import views

urlpatterns = [
    path("games/new/preview/", views.button_preview, name="button_preview"),
]
