"""Where this site departs from allauth's defaults."""

import logging
from smtplib import SMTPRecipientsRefused
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmation
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest
from django.urls import reverse

from accounts.actions import set_address
from accounts.models import EMAIL_TAKEN, NAME_TAKEN

logger = logging.getLogger(__name__)


class MailNotSentError(Exception):
    """Says why, in words for the player."""


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That email address and password do not match.",
        "enter_current_password": "That is not your current password.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "username_password_mismatch": "That name and password do not match.",
        "username_taken": NAME_TAKEN,
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        link = context.get("activate_url") or context.get("password_reset_url")
        try:
            super().send_mail(template_prefix, email, context | {"link": link})
        except (SMTPRecipientsRefused, ValueError) as error:
            logger.warning("Mail to %s was refused: %s", email, error)
            raise MailNotSentError(f"Our mail server would not take mail for {email}.") from error
        except OSError as error:
            logger.error("Mail to %s could not be sent: %s", email, error)
            raise MailNotSentError("Our mail server is not working, so no mail went.") from error

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        try:
            set_address(email_address.user, email_address.email, confirmed=True)
        except IntegrityError:
            messages.error(request, EMAIL_TAKEN)
            return False
        messages.success(request, f"{email_address.email} is confirmed.")
        return True

    def get_email_confirmation_url(
        self, request: HttpRequest, emailconfirmation: EmailConfirmation
    ) -> str:
        return _on_this_site(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_this_site(super().get_reset_password_from_key_url(key))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_email")


def _on_this_site(url: str) -> str:
    """A link in mail names the site's own address, whatever host the request claimed."""
    return settings.SITE_URL.rstrip("/") + urlsplit(url).path
