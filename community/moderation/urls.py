"""The routes of `community.moderation`."""

from django.urls import URLPattern

app_name = "moderation"

urlpatterns: list[URLPattern] = []
