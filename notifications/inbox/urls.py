"""Routes of the inbox, and of the icon that shows the count of waiting games."""

from django.urls import path

from notifications.inbox import views

urlpatterns = [
    path("", views.inbox, name="inbox"),
    path("read/", views.mark_all_read, name="mark_all_read"),
    path("<int:pk>/", views.open_notice, name="open_notice"),
    path("icon/<int:count>.svg", views.icon, name="waiting_icon"),
]
