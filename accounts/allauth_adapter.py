"""Our allauth account adapter: queued mail, security notices, and limits on password tries."""

from typing import Any, cast
from urllib.parse import urlsplit

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import IntegrityError
from django.http import HttpRequest
from django.urls import reverse

from accounts import actions, mail_signal_and_links, wrong_password_limit
from accounts.current_club import club
from accounts.errors import AccountRefused
from accounts.models import EMAIL_TAKEN, NAME_TAKEN, Club, Player
from accounts.security_notices import NOTICES
from accounts.signals import signed_out
from infra.internals.allauth_hooks import BaseAccountAdapter

_OR_LOCKED = "or too many wrong tries have locked the account for five minutes."


class AccountAdapter(BaseAccountAdapter):
    error_messages = BaseAccountAdapter.error_messages | {
        "email_password_mismatch": f"That email address and password do not match, {_OR_LOCKED}",
        "enter_current_password": "That is not your current password.",
        "incorrect_password": "That is not your password.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "username_password_mismatch": f"That name and password do not match, {_OR_LOCKED}",
        "username_taken": NAME_TAKEN,
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return club().sign_up != Club.SignUp.CLOSED

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Put the mail in the outbox, so that no request waits for the mail server."""
        link = mail_signal_and_links.secret_link_kind(context)
        words = {"email": email, "link": context.get(link)} | context
        mail_signal_and_links.mail_written.send(
            Player,
            player=context["user"],
            message=self.render_mail(template_prefix, email, words),
            link=link,
            link_key=context["key"] if link else "",
        )

    def send_notification_mail(
        self,
        template_prefix: str,
        user: AbstractBaseUser,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        """Mail a security notice."""
        event, email = template_prefix.rpartition("/")[2], email or cast(Player, user).email
        if not ratelimit.consume(self.request, action="security_notice", key=f"{event}:{email}"):
            return
        notice = NOTICES[event]
        words = {
            "user": user,
            "notice": notice,
            "news": notice.news.format_map(context or {}),
            "link": _with_site_url(reverse(notice.route)),
        }
        super().send_notification_mail("account/email/security_notice", user, words, email)

    def tell_old_address(self, before: Player, new_email: str) -> None:
        """Mail a notice to the old address. `before` is the player as read before the change."""
        if before.email and before.email != new_email:
            # An address that was never confirmed may be a stranger's.
            shown = new_email if before.email_confirmed else "another address"
            self.send_notification_mail("email_changed", before, {"to_email": shown}, before.email)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        """Confirm the address and notify the old one, or show an error and return False."""
        before = email_address.user
        try:
            actions.confirm_address(email_address)
        except IntegrityError:
            messages.error(request, EMAIL_TAKEN)
            return False
        except AccountRefused as refusal:
            messages.error(request, str(refusal))
            return False
        self.tell_old_address(before, email_address.email)
        messages.success(request, f"{email_address.email} is confirmed.")
        return True

    def set_password(self, user: AbstractBaseUser, password: str) -> None:
        actions.set_password(cast(Player, user), password)

    def logout(self, request: HttpRequest) -> None:
        player = request.user
        super().logout(request)
        signed_out.send(Player, player=player)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Count nothing yet, or right passwords that came together would fill the limit."""
        self._count_try(request, credentials, is_wrong=False)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        user = super().authenticate(request, **credentials)
        self._count_try(request, credentials, is_wrong=user is None)
        return user

    def _count_try(self, request: HttpRequest, credentials: Any, *, is_wrong: bool) -> None:
        """Count a wrong password. Refuse any, right or wrong, once the limit is reached."""
        key = self.login_attempts_key(request, **credentials)
        if not ratelimit.consume(request, action="login_failed", key=key, dry_run=not is_wrong):
            raise self.validation_error("too_many_login_attempts")

    def reauthenticate(self, user: AbstractBaseUser, password: str) -> bool:
        """Check a signed-in player's password, under the same limit as signing in."""
        player, credentials = cast(Player, user), {"username": user.get_username()}
        self.pre_authenticate(self.request, **credentials)
        if not wrong_password_limit.are_left(self.request, player):
            raise self.validation_error("too_many_login_attempts")
        old_hash = user.password
        is_right = user.check_password(password)
        if not wrong_password_limit.count(self.request, player, is_wrong=not is_right):
            raise self.validation_error("too_many_login_attempts")
        self._count_try(self.request, credentials, is_wrong=not is_right)
        if not is_right:
            return False
        if (
            user.password != old_hash
        ):  # Django made the hash stronger, which invalidates the session
            update_session_auth_hash(self.request, player)
        return True

    def login_attempts_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Return the typed login without the host, which a client can spell in many ways."""
        return typed_login(credentials).lower()

    def clear_login_attempts(self, request: HttpRequest, **credentials: Any) -> None:
        """After a reset, clear the counts of the address, the name and the account."""
        clear = super().clear_login_attempts
        clear(request, **credentials)
        if player := Player.objects.signing_in_as(typed_login(credentials)):
            clear(request, username=player.username)
            wrong_password_limit.clear(request, player)

    def get_email_confirmation_url(
        self, request: HttpRequest, emailconfirmation: EmailConfirmation
    ) -> str:
        return _with_site_url(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _with_site_url(super().get_reset_password_from_key_url(key))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_email")


def site_adapter() -> AccountAdapter:
    """Return the adapter that the settings name, which extends ours."""
    return cast(AccountAdapter, get_adapter())


def typed_login(credentials: dict[str, Any]) -> str:
    """Return the name or address in allauth's credentials."""
    return str(credentials.get("email") or credentials.get("username") or "")


def _with_site_url(url: str) -> str:
    """Return the URL's path on SITE_URL, so that a mailed link ignores the request's host."""
    return settings.SITE_URL.rstrip("/") + urlsplit(url).path
