"""Rerolling a player's portrait, and going back to the one before.

Each names the seed that the player saw, and does nothing if it has changed since. So a double tap
cannot skip a portrait, or lose the one to go back to.
"""

import secrets

from accounts.models import Player
from accounts.portraits.addresses import seed_url

MAX_SEED = 2**31 - 1


def reroll(player: Player, seen: int) -> None:
    """Give the player a portrait that differs from their present one."""
    seed = seen
    while seed_url(seed) == seed_url(seen):
        seed = 1 + secrets.randbelow(MAX_SEED)
    _replace(player, seen, seed)


def go_back(player: Player, seen: int) -> None:
    """Swap the player's portrait with the one before it, if they have had one."""
    if player.previous_portrait_seed:
        _replace(player, seen, player.previous_portrait_seed)


def _replace(player: Player, seen: int, seed: int) -> None:
    if seen == (player.portrait_seed or player.pk):
        row = Player.objects.filter(
            pk=player.pk, portrait_seed=player.portrait_seed, is_active=True
        )
        row.update(portrait_seed=seed, previous_portrait_seed=seen)
