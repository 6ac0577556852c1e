"""Signed links that turn mail off without signing in, until the address or password changes."""

from collections.abc import Iterable

from django.conf import settings
from django.core import signing
from django.urls import reverse

from accounts.models import Player
from notifications.models import Notice


class OutdatedLink(Exception):
    """The player's address or password has changed since the link was sent."""


def url_for(player: Player, kinds: Iterable[str]) -> str:
    """Return a link that signs the player's number, their link version if any, and the kinds."""
    owner = f"{player.pk}-{player.link_version}" if player.link_version else str(player.pk)
    token = _signer().sign(".".join([owner, *sorted(set(kinds))]))
    return f"{settings.SITE_URL}{reverse('unsubscribe', args=[token])}"


def read(token: str) -> tuple[Player, list[Notice.Kind]] | None:
    """Return the link's player and the kinds it turns off, or None if it or its player is invalid.

    Raise OutdatedLink if their address or password has changed since.
    """
    try:
        owner, *names = _signer().unsign(token).split(".")
    except signing.BadSignature:
        return None
    number, _, version = owner.partition("-")
    players = Player.objects.select_related("preferences").filter(is_deleted=False)
    if (player := players.filter(pk=number).first()) is None:
        return None
    if int(version or 0) != player.link_version:
        raise OutdatedLink
    every_kind = list(Notice.PREFERENCE_KINDS)
    return player, [kind for kind in every_kind if kind in names] or every_kind


def _signer() -> signing.Signer:
    return signing.Signer(salt="notifications.unsubscribe")
