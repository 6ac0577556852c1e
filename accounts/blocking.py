"""Who is kept apart from whom."""

from django.db.models import Q, QuerySet

from accounts.models import Block, Player


def kept_from(player: Player) -> QuerySet[Player]:
    """Those whom the player has blocked, and those who have blocked the player."""
    blocked = Block.objects.filter(player=player).values("blocked")
    blockers = Block.objects.filter(blocked=player).values("player")
    return Player.objects.filter(Q(pk__in=blocked) | Q(pk__in=blockers))
