"""The routes of `community.private_messages`."""

from django.urls import URLPattern

app_name = "private_messages"

urlpatterns: list[URLPattern] = []
