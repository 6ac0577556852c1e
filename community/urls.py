"""The app's routes."""

from django.urls import include, path

urlpatterns = [
    path("", include("community.forum.urls")),
    path("", include("community.people.urls")),
    path("", include("community.private_messages.urls")),
    path("", include("community.moderation.urls")),
    path("", include("community.club.urls")),
    path("", include("community.watch.urls")),
    path("", include("community.player_markup.urls")),
    path("", include("community.previews.urls")),
]
