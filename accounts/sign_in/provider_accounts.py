"""The sign-in providers that are configured, and connecting players' accounts at them."""

import time
from typing import Any

from allauth.account import app_settings
from allauth.core import context
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.errors import AccountRefused
from accounts.models import Player
from accounts.revocation import lock_signed_in_player
from infra.internals import allauth_flows

_DEFAULT_NAMES = {"oidc": "OpenID Connect", "google": "Google", "discord": "Discord"}


def configured_providers() -> dict[str, str]:
    """Return the name of each provider that is switched on, by its ID."""
    apps = {kind: each["APP"] for kind, each in settings.SOCIALACCOUNT_PROVIDERS.items()}
    return {app.get("provider_id", kind): app["name"] for kind, app in apps.items()}


def provider_name(provider: str) -> str:
    """Return a provider's display name, even if it has since been switched off."""
    return (_DEFAULT_NAMES | configured_providers())[provider]


def connections_of(player: Player) -> QuerySet[SocialAccount]:
    """Return the provider accounts that are connected to the player, oldest first."""
    return SocialAccount.objects.filter(user=player).order_by("pk")


def connect(player: Player, account: SocialAccount) -> None:
    """Let this account at a provider sign in as the player, or raise AccountRefused."""
    name = provider_name(account.provider)
    try:
        with transaction.atomic():
            lock_signed_in_player(player)
            if connections_of(player).filter(provider=account.provider).exists():
                raise AccountRefused(f"You have connected {name} already.")
            SocialAccount.objects.create(
                user=player,
                provider=account.provider,
                uid=account.uid,
                extra_data=account.extra_data,
            )
    except IntegrityError:
        raise AccountRefused(f"That {name} account belongs to another player.") from None


@transaction.atomic
def disconnect(player: Player, provider: str) -> bool:
    """Disconnect a provider from the player, and return False if it was not connected.

    Raise AccountRefused if it is their only way to sign in.
    """
    lock_signed_in_player(player)
    others = (
        connections_of(player)
        .filter(provider__in=configured_providers())
        .exclude(provider=provider)
    )
    if not (player.has_usable_password() or others.exists()):
        raise AccountRefused("That is your only way to sign in. Set a password first.")
    removed, _ = connections_of(player).filter(provider=provider).delete()
    return bool(removed)


def disconnect_unless_used_here(player: Player, **_: object) -> None:
    """Disconnect every provider but those that this browser used to sign in as the player."""
    unused = connections_of(player)
    for record in _provider_sign_ins(context.request, player) if context.request else []:
        unused = unused.exclude(provider=record["provider"], uid=record["uid"])
    unused.delete()


def recently_reauthenticated(request: HttpRequest) -> bool:
    """Return True if a player with no password has come through a provider in the last minutes."""
    player = request.user
    if not player.is_authenticated or player.has_usable_password():
        return False
    since = time.time() - app_settings.REAUTHENTICATION_TIMEOUT
    return any(record["at"] > since for record in _provider_sign_ins(request, player))


def _provider_sign_ins(request: HttpRequest, player: Player) -> list[dict[str, Any]]:
    """Return this session's records of the player signing in through a provider."""
    records = allauth_flows.authentication_records(request, player)
    return [record for record in records if record["method"] == "socialaccount"]
