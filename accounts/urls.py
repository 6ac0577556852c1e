"""Routes of the account pages: allauth's, with our own views in front of those that differ."""

from allauth.account.urls import urlpatterns as allauth_routes
from django.urls import path, re_path

from accounts import guest_page, play_preferences_page, views
from accounts.personal_data import views as leaving
from accounts.portraits import views as portraits
from accounts.safety import block_views as safety

# Pages of flows that this site does not have.
_UNUSED = ("reauthentication_code", "verification_sent", "login_code")

urlpatterns = [
    path("signup/", views.SignUp.as_view()),
    path("guest/", guest_page.guest_page, name="guest"),
    path("email/", views.account),
    path("play/", play_preferences_page.play_preferences, name="play_preferences"),
    path("portraits/reroll/", portraits.reroll, name="reroll_portrait"),
    path("portraits/<slug:code>.svg", portraits.image, name="portrait"),
    path("pictures/<int:pk>/<slug:key>.webp", portraits.picture, name="picture"),
    path("blocked/", safety.blocked_players, name="blocked_players"),
    path("data/", leaving.your_data, name="your_data"),
    path("data/delete/", leaving.delete_account, name="delete_account"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmAddress.as_view()),
    path("password/reset/", views.ForgottenPassword.as_view()),
    *(route for route in allauth_routes if not any(word in str(route.name) for word in _UNUSED)),
]
