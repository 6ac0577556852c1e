"""The routes of `community.people`."""

from django.urls import path

from community.people import list_views, profile_views

app_name = "people"

urlpatterns = [
    path("players/", list_views.directory, name="directory"),
    path("players/following/", list_views.followed, name="following"),
    path("players/<int:pk>/follow/", list_views.follow, name="follow"),
    path("players/<int:pk>/challenge/", list_views.challenge, name="challenge"),
    path("accounts/profile/", profile_views.edit, name="edit_profile"),
]
