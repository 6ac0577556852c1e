"""Routes for second factors and providers. allauth finds its pages here by their names."""

from collections.abc import Callable
from typing import Any

from allauth.mfa.base.views import authenticate
from allauth.mfa.recovery_codes import views as codes
from django.contrib.auth.decorators import login_required
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from accounts.sign_in import provider_views as providers
from accounts.sign_in import second_factor_views as factors
from accounts.sign_in import suspended_visit


def _security_path(route: str, view: Callable[..., Any], name: str) -> URLPattern:
    return path(f"security/{route}", never_cache(login_required(view)), name=name)


urlpatterns = [
    path("login/second-factor/", authenticate, name="mfa_authenticate"),
    path("inactive/code/", suspended_visit.ask_for_code, name="suspended_code"),
    path("security/", factors.overview, name="mfa_index"),
    _security_path("app/", factors.AddApp.as_view(), "mfa_activate_totp"),
    _security_path("app/remove/", factors.RemoveApp.as_view(), "mfa_deactivate_totp"),
    _security_path("passkeys/", factors.AddPasskey.as_view(), "mfa_add_webauthn"),
    _security_path(
        "passkeys/<int:pk>/remove/", factors.RemovePasskey.as_view(), "mfa_remove_webauthn"
    ),
    _security_path("codes/", codes.view_recovery_codes, "mfa_view_recovery_codes"),
    _security_path("codes/download/", codes.download_recovery_codes, "mfa_download_recovery_codes"),
    _security_path("codes/new/", codes.generate_recovery_codes, "mfa_generate_recovery_codes"),
    path("security/providers/<slug:provider_id>/", providers.connection, name="connection"),
    path("reauthenticate/provider/", providers.confirm, name="confirm_by_provider"),
    path("signup/name/", providers.ProviderSignUp.as_view(), name="socialaccount_signup"),
    path("login/with/<slug:provider_id>/", providers.sign_in, name="sign_in_with"),
    *(
        path(f"{key}/login/callback/", providers.callback, {"provider_id": key}, name=name)
        for key, name in [
            ("oidc", "openid_connect_callback"),
            ("google", "google_callback"),
            ("discord", "discord_callback"),
        ]
    ),
]
