"""The routes of `community.private_messages`."""

from django.urls import path

from community.private_messages import views

app_name = "private_messages"

urlpatterns = [
    path("messages/", views.index, name="index"),
    path("messages/<int:pk>/", views.conversation, name="conversation"),
    path("messages/<int:pk>/remove/", views.remove, name="remove"),
]
