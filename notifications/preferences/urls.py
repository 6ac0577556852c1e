from django.urls import path

from notifications.preferences import devices, views

urlpatterns = [
    path("accounts/notices/", views.preferences, name="notice_preferences"),
    path("accounts/notices/resume/", views.resume_mail, name="resume_mail"),
    path("accounts/notices/push/on/", devices.turn_on, name="push_on"),
    path("accounts/notices/push/off/", devices.turn_off, name="push_off"),
    path("unsubscribe/<path:token>", views.unsubscribe, name="unsubscribe"),
]
