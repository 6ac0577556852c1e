"""allauth's routes, with our own views in front of the few that differ."""

from django.urls import include, path, re_path

from accounts import views

urlpatterns = [
    path("signup/", views.SignUp.as_view()),
    path("email/", views.account),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmAddress.as_view()),
    path("password/reset/", views.ForgottenPassword.as_view()),
    path("", include("allauth.urls")),
]
