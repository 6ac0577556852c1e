"""The steps of signing in and reauthenticating that allauth has only in its `internal` packages."""

from typing import Any

from allauth.account.internal.flows import login, reauthentication
from allauth.core.internal import ratelimit
from allauth.mfa.totp.internal import auth as totp
from allauth.socialaccount.internal.flows import login as social_login
from allauth.socialaccount.models import SocialLogin
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest, HttpResponse

_APP = "allauth.account"


def count_login_attempt(request: HttpRequest) -> bool:
    """Count even a GET against the `login` rate limit. Return False if the limit is reached."""
    return bool(ratelimit.consume(request, app=_APP, action="login", limit_get=True))


def needs_reauthentication(request: HttpRequest) -> bool:
    """Return True if the user has not proved who they are recently enough."""
    return reauthentication.is_reauthentication_required(request, app="")


def require_reauthentication(request: HttpRequest) -> None:
    """Raise `ReauthenticationRequired` unless the user has recently proved who they are."""
    reauthentication.raise_if_reauthentication_required(request, app=_APP)


def resume_request(request: HttpRequest) -> HttpResponse | None:
    """Continue the request that was waiting for reauthentication, if there is one."""
    return reauthentication.resume_request(request)


def authentication_records(request: HttpRequest, user: AbstractBaseUser) -> list[dict[str, Any]]:
    """Return how and when the user has authenticated in this session."""
    return login.get_authentication_records(request, user)


def record_provider_authentication(request: HttpRequest, sociallogin: SocialLogin) -> None:
    """Record in the session that the user has just authenticated through a provider."""
    social_login.record_authentication(request, sociallogin)


def pending_totp_secret() -> str:
    """Return the key of the authenticator app that is being added, making one if needed."""
    return totp.get_totp_secret()


def set_pending_totp_secret(request: HttpRequest, secret: str) -> None:
    request.session[totp.SECRET_SESSION_KEY] = secret
