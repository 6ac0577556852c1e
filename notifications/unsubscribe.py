"""Signed links that turn mail off without signing in. They never expire, as old mail is kept."""

from collections.abc import Iterable

from django.conf import settings
from django.core import signing
from django.urls import reverse

from accounts.models import Player
from notifications.models import Notice


def url_for(player: Player, kinds: Iterable[str]) -> str:
    token = _signer().sign(".".join([str(player.pk), *sorted(set(kinds))]))
    return f"{settings.SITE_URL}{reverse('unsubscribe', args=[token])}"


def read(token: str) -> tuple[Player, list[Notice.Kind]] | None:
    """Whose link this is and what it turns off, unless it is damaged or its player is gone."""
    try:
        number, *names = _signer().unsign(token).split(".")
    except signing.BadSignature:
        return None
    player = Player.objects.select_related("preferences").filter(pk=number).first()
    kinds = [kind for kind in Notice.Kind if kind in names] or list(Notice.Kind)
    return (player, kinds) if player else None


def _signer() -> signing.Signer:
    return signing.Signer(salt="notifications.unsubscribe")
