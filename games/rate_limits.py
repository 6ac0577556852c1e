"""Rate limits on what a player sends to others: games, invitations, tournaments and chat edits.

Each is a token bucket, stored in the player's one database row. A game that starts and an
invitation that is accepted are refunded, so a player whose offers are welcome never runs out.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import ceil

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.errors import TooOften
from games.models import TokenBuckets
from infra.rate_limits import DAY, HOUR, MINUTE, RateLimit, TokenBucket, is_enabled


@dataclass(frozen=True)
class StoredLimit(RateLimit):
    """A limit whose bucket is stored under `key`. `message` begins its refusal."""

    key: str
    message: str


Costs = Mapping[StoredLimit, int]

GAMES = StoredLimit(200, HOUR, "games", "You have made too many games that never started.")
GUEST_GAMES = StoredLimit(  # never refunded, since staff cannot suspend a guest
    100, DAY, "guest games", "You have started too many games as a guest. Signing up lifts this."
)
INVITATIONS = StoredLimit(
    1000, DAY, "invitations", "That would be too many invitations that nobody has taken up."
)
TOURNAMENTS = StoredLimit(20, DAY, "tournaments", "You have made too many tournaments lately.")
MESSAGE_EDITS = StoredLimit(10, MINUTE, "rewordings", "You have changed your messages too often.")
MAX_INVITATIONS_TO_ONE_PLAYER = 30  # a day


def invitation_costs(invitees: Collection[Player]) -> Costs:
    """Return the cost of inviting these players to a game or a tournament."""
    return {INVITATIONS: len(invitees)} | {_invitations_to(invitee): 1 for invitee in invitees}


def _invitations_to(invitee: Player) -> StoredLimit:
    """Return the daily limit on invitations to this one invitee."""
    message = f"You have sent {invitee} too many invitations that they have not taken up."
    return StoredLimit(MAX_INVITATIONS_TO_ONE_PLAYER, DAY, f"invitations to {invitee.pk}", message)


@transaction.atomic
def spend(player_id: int, costs: Costs) -> None:
    """Take all of the costs from the player's buckets, or take none and raise `TooOften`."""
    if not (is_enabled() and any(costs.values())):
        return
    row, _ = TokenBuckets.objects.select_for_update().get_or_create(player_id=player_id)
    now = timezone.now().timestamp()
    row.whole_at = {key: full_at for key, full_at in row.whole_at.items() if full_at > now}
    for limit, tokens in costs.items():
        bucket = TokenBucket(limit, row.whole_at.get(limit.key, now))
        if wait := bucket.take(now, tokens):
            raise TooOften(f"{limit.message} Try again in {describe_wait(wait)}.", wait)
        row.whole_at[limit.key] = bucket.full_at
    row.save()


@transaction.atomic(savepoint=False)
def refund(player_id: int, costs: Costs) -> None:
    """Put the costs back in the player's buckets."""
    if row := TokenBuckets.objects.select_for_update().filter(player=player_id).first():
        for limit, tokens in costs.items():
            if limit.key in row.whole_at:
                bucket = TokenBucket(limit, row.whole_at[limit.key])
                bucket.refund(tokens)
                row.whole_at[limit.key] = bucket.full_at
        row.save()


def describe_wait(seconds: int) -> str:
    if seconds <= 60:
        return "a minute"
    if seconds <= 2 * 3600:
        return f"{ceil(seconds / 60)} minutes"
    return f"{ceil(seconds / 3600)} hours"
