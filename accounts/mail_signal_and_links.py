"""The signal that hands account mail to the outbox, and checks on the links in that mail.

The outbox belongs to `notifications`, which this app may not import.
"""

from enum import StrEnum
from typing import Any

from allauth.account import app_settings
from allauth.account.models import EmailConfirmationHMAC
from django.dispatch import Signal

from accounts.models import Player

# `message` is ready to go for `player`. `link` is a `SecretLink` and `link_key` its secret,
# or both are blank.
mail_written = Signal()


class SecretLink(StrEnum):
    """The links that carry a secret, by their names in allauth's context for a mail."""

    CONFIRM = "activate_url"
    RESET = "password_reset_url"


def secret_link_kind(context: dict[str, Any]) -> str:
    """Return the kind of secret link that a mail's context has, or a blank."""
    return next((link for link in SecretLink if link in context), "")


def is_link_valid(player: Player, link: str, key: str) -> bool:
    """Return True if the link would be accepted were it opened now."""
    if player.is_deleted:
        return False
    if link == SecretLink.CONFIRM:
        return player.is_active and EmailConfirmationHMAC.from_key(key) is not None
    return bool(app_settings.PASSWORD_RESET_TOKEN_GENERATOR().check_token(player, key))
