from django.urls import path

from games.web.lobby import button_preview_view

urlpatterns = [
    path("games/new/preview/", button_preview_view.button_preview, name="button_preview"),
]
