"""The routes of the club's pages and settings."""

from django.urls import path

from community.club import views

app_name = "club"

urlpatterns = [
    *(path(f"club/{name}/", views.page, {"name": name}, name=name) for name in views.PAGE_TITLES),
    path("club/join/", views.join, name="join"),
    path("club/settings/", views.edit_settings, name="settings"),
    path("club/announcement/", views.edit_announcement, name="announcement"),
    path("club/announcement/<int:number>/dismiss/", views.dismiss, name="dismiss"),
]
