"""Blocking and unblocking a player. `block_queries` finds who is blocked."""

from django.db import transaction

from accounts.errors import AccountRefused
from accounts.models import Block, Player
from accounts.safety import address_marks
from accounts.signals import player_blocked

MAX_BLOCKED_PLAYERS = 500


def has_blocked(player: Player, other: Player) -> bool:
    """Return True if `player` blocked `other`. It looks one way only, so `player` may see it."""
    return Block.objects.filter(player=player, blocked=other).exists()


@transaction.atomic
def block(player: Player, other: Player) -> None:
    """Make `player` block `other`, or raise AccountRefused."""
    if other == player:
        raise AccountRefused("You cannot block yourself.")
    if other.is_deleted:
        raise AccountRefused("Nobody here has that name any more.")
    if other.is_computer:
        raise AccountRefused("The computer cannot be blocked. It never challenges anybody.")
    if player.blocks.exclude(blocked=other).count() >= MAX_BLOCKED_PLAYERS:
        raise AccountRefused(
            f"You have blocked {MAX_BLOCKED_PLAYERS} players, which is the limit. "
            "Unblock one first."
        )
    Block.objects.get_or_create(player=player, blocked=other)
    address_marks.mark_address(other)
    player_blocked.send(Player, player=player, blocked=other)


@transaction.atomic
def unblock(player: Player, other: Player) -> None:
    Block.objects.filter(player=player, blocked=other).delete()
    address_marks.delete_unneeded_marks(Player.objects.filter(pk=other.pk))
