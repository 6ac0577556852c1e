"""The routes of `community.watch`."""

from django.urls import URLPattern

app_name = "watch"

urlpatterns: list[URLPattern] = []
