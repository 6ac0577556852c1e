"""Queries for blocks between players, in either direction."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from accounts.models import Block, Player


def blocked_either_way(player: Player) -> QuerySet[Player]:
    """Return the players whom this player has blocked, and those who have blocked them."""
    blocked = Block.objects.filter(player=player).values("blocked")
    blockers = Block.objects.filter(blocked=player).values("player")
    return Player.objects.filter(Q(pk__in=blocked) | Q(pk__in=blockers))


def is_blocked_either_way(player: Player, others: Collection[int]) -> bool:
    """Return True if the player has blocked, or is blocked by, any player with these IDs."""
    either_way = Q(player=player, blocked__in=others) | Q(blocked=player, player__in=others)
    return Block.objects.filter(either_way).exists()
