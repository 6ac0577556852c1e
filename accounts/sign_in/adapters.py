"""Our allauth adapters for signing in, second factors and providers."""

import hashlib
import logging
from typing import Any, NoReturn, cast

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base.constants import AuthError, AuthProcess
from django.contrib import messages
from django.contrib.auth import SESSION_KEY, logout
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.allauth_adapter import AccountAdapter, site_adapter
from accounts.errors import AccountRefused
from accounts.guest_departures import merge_guest
from accounts.guests import guest_of
from accounts.models import MAX_EMAIL_LENGTH, Player
from accounts.sign_in import provider_accounts, suspended_visit
from accounts.sign_in.second_factors import has_second_factor
from accounts.suspension_and_deletion import reinstate_if_due
from infra.internals import allauth_flows
from infra.internals.allauth_hooks import BaseMFAAdapter

logger = logging.getLogger(__name__)

SITE_NAME = "Button Men"


class SignInAdapter(AccountAdapter):
    """The account adapter, extended for second factors, guests and players with no password."""

    def pre_login(self, request: HttpRequest, user: AbstractBaseUser, **kwargs: Any) -> Any:
        # A reset link may be used while signed in. The new password has deleted that session, so
        # the wait for the second factor needs another.
        if request.user.is_authenticated and has_second_factor(cast(Player, user)):
            logout(request)
        if not user.is_active:
            reinstate_if_due(cast(Player, user))
        return super().pre_login(request, user, **kwargs)

    def respond_user_inactive(self, request: HttpRequest, user: AbstractBaseUser) -> HttpResponse:
        return suspended_visit.begin(request, cast(Player, user))

    def login(self, request: HttpRequest, user: AbstractBaseUser) -> None:
        """Sign the player in, and give them what they did as a guest in this browser."""
        suspended_visit.end(request)
        guest = guest_of(request)
        if guest and guest != user and merge_guest(guest, cast(Player, user)):
            messages.success(request, "Your guest games and progress have moved to this account.")
        if guest:  # or Django would empty the session, with allauth's record of this sign-in
            del request.session[SESSION_KEY]
        super().login(request, user)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        is_confirmed = provider_accounts.recently_reauthenticated(self.request)
        return not is_confirmed and super().is_reauthentication_required(**kwargs)

    def get_reauthentication_methods(self, user: Any) -> list[dict[str, Any]]:
        if user.is_authenticated and not user.has_usable_password():
            return [{"id": "provider", "description": "", "url": reverse("confirm_by_provider")}]
        return super().get_reauthentication_methods(user)

    def login_attempts_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Keep typed names apart from the keys under which allauth counts wrong codes."""
        return "typed:" + super().login_attempts_key(request, **credentials)


class SecondFactorAdapter(BaseMFAAdapter):
    site_name = SITE_NAME
    error_messages = BaseMFAAdapter.error_messages | {
        "incorrect_code": "That code is wrong, too old or already used.",
        "cannot_generate_recovery_codes": "Add an authenticator app or a passkey first.",
    }

    def generate_authenticator_name(self, user: AbstractBaseUser, type: Any) -> str:
        return "My passkey"


class ProviderAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """Keep only the provider's ID for the account, and a label that its owner will know."""
        account = sociallogin.account
        label = str(data.get("email") or data.get("username") or "")[:MAX_EMAIL_LENGTH]
        account.extra_data = {"label": label}
        if issuer := sociallogin.provider.app.settings.get("server_url"):
            # Another issuer may give the same ID to somebody else.
            account.uid = hashlib.sha256(f"{issuer} {account.uid}".encode()).hexdigest()
        return super().populate_user(request, sociallogin, data)

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Finish connecting or confirming here, and leave signing in to allauth."""
        process = sociallogin.state.get("process")
        if process == AuthProcess.LOGIN:
            return
        if not request.user.is_authenticated:
            raise ImmediateHttpResponse(redirect("account_login"))
        if process == AuthProcess.CONNECT:
            raise ImmediateHttpResponse(_connect(request, request.user, sociallogin))
        if sociallogin.user == request.user:
            allauth_flows.record_provider_authentication(request, sociallogin)
        else:
            name = sociallogin.provider.name
            messages.error(request, f"That is not the {name} account that you connected.")

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Any = None,
        extra_context: Any = None,
    ) -> NoReturn:
        """Say what went wrong on the page where the player can try again."""
        state = (extra_context or {}).get("state")
        if error == AuthError.CANCELLED:
            messages.info(request, f"Signing in with {provider.name} was cancelled.")
        elif state is None and exception is None:
            if not request.user.is_authenticated:
                messages.error(request, "That sign-in is too old, or began in another browser.")
        else:
            reason = exception or request.GET.get("error", "")[:100]
            logger.warning("Signing in with %s failed: %r", provider.name, reason)
            messages.error(request, f"{provider.name} did not answer properly. Try again later.")
        if request.user.is_authenticated:
            raise ImmediateHttpResponse(redirect("mfa_index"))
        query = {"next": state["next"]} if state and state.get("next") else None
        raise ImmediateHttpResponse(redirect(reverse("account_login", query=query)))


def _connect(request: HttpRequest, player: Player, sociallogin: SocialLogin) -> HttpResponse:
    """Connect the provider's account to the player, and redirect to the security page.

    allauth would save the player's whole row, which could put back a replaced password.
    """
    name = sociallogin.provider.name
    try:
        provider_accounts.connect(player, sociallogin.account)
    except AccountRefused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"You can now sign in with {name}.")
        site_adapter().send_notification_mail("provider_connected", player, {"name": name})
    return redirect("mfa_index")
