"""Routes of the notification preferences, push subscriptions and unsubscribe links."""

from django.urls import path

from notifications.preferences import push_devices, views

urlpatterns = [
    path("accounts/notices/", views.preferences, name="notice_preferences"),
    path("accounts/notices/resume/", views.resume_mail, name="resume_mail"),
    path("accounts/notices/push/on/", push_devices.turn_on, name="push_on"),
    path("accounts/notices/push/off/", push_devices.turn_off, name="push_off"),
    path("unsubscribe/<path:token>", views.unsubscribe, name="unsubscribe"),
]
