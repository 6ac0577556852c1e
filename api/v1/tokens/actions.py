"""Create, revoke and authenticate API tokens.

A secret has 256 random bits, so a fast hash protects it as well as a slow one would.
"""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.errors import AccountRefused
from accounts.models import Player
from accounts.revocation import lock_signed_in_player
from api.v1.models import Token
from games.play.broadcast import announce_stamps, player_group

MAX_TOKENS = 20
PREFIX = "bm_"  # makes a leaked token easy to recognise
USED_AT_INTERVAL = timedelta(hours=1)


@transaction.atomic
def make_token(player: Player, name: str, scope: str, uses_messages: bool = False) -> str:
    """Create a token and return its secret. Only a hash of the secret is stored."""
    lock_signed_in_player(player)
    if player.tokens.filter(name=name).exists():
        raise AccountRefused(f"You already have a token called {name}.")
    if player.tokens.count() >= MAX_TOKENS:
        raise AccountRefused(f"You have {MAX_TOKENS} tokens, which is the limit. Revoke one.")
    secret = PREFIX + secrets.token_urlsafe(32)
    player.tokens.create(
        name=name, scope=scope, uses_messages=uses_messages, digest=_digest(secret)
    )
    return secret


def revoke(player: Player, tokens: QuerySet[Token]) -> None:
    """Delete those of these tokens that are the player's, and have their sockets check again."""
    deleted, _ = tokens.filter(player=player).delete()
    if deleted:
        announce_stamps({player_group(player.pk): None})  # their sockets check their tokens


def authenticate_token(authorization: str) -> Token | None:
    """Return the valid token in this Authorization header, or None, and record its use."""
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    good = Token.objects.filter(player__is_active=True).select_related("player")
    token, now = good.filter(digest=_digest(secret.strip())).first(), timezone.now()
    if token and (token.used_at is None or now - token.used_at >= USED_AT_INTERVAL):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
