from django.db import models

from accounts.models import Player


class Tab(models.Model):
    """What a player has spent of their allowances. `games.rate_limits` keeps it.

    One row holds them all, so that there is one lock to take, and it is not the player's own.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    whole_at = models.JSONField(
        default=dict, help_text="By allowance, the Unix time at which it will be whole again."
    )

    def __str__(self) -> str:
        return f"Tab of player {self.pk}"
