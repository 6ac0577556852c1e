from django.urls import path

from notifications.preferences import views

urlpatterns = [
    path("accounts/notices/", views.preferences, name="notice_preferences"),
    path("accounts/notices/resume/", views.resume_mail, name="resume_mail"),
    path("unsubscribe/<path:token>", views.unsubscribe, name="unsubscribe"),
]
