"""Record whether a player who waits for a live game is still there."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from matchmaking.models import MatchRequest
from matchmaking.paces import IDLE_AFTER, LIVE_LIFETIME, PRESENT_FOR, Pace


def mark_present(player: Player, *, is_automatic: bool = False) -> datetime | None:
    """Renew the player's standing live request. Return its `present_until`, if there is one.

    A sign that a page gives automatically does not count once its player is idle.
    """
    now = timezone.now()
    live = MatchRequest.objects.standing().filter(player=player, pace=Pace.LIVE)
    if is_automatic:
        lately = now - IDLE_AFTER
        active = Player.objects.filter(pk=player.pk, last_active_at__gt=lately)
        live = live.filter(Q(created_at__gt=lately) | Q(player__in=active))
    is_renewed = live.update(present_until=now + PRESENT_FOR, ends_at=now + LIVE_LIFETIME)
    return now + PRESENT_FOR if is_renewed else None


def mark_absent(player: Player, present_until: datetime) -> None:
    """Stop matching the player's live request, unless another page has renewed it since."""
    live = MatchRequest.objects.filter(player=player, pace=Pace.LIVE, present_until=present_until)
    live.update(present_until=timezone.now())
