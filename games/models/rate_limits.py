"""The `TokenBuckets` model: what each player has used of their rate limits."""

from django.db import models

from accounts.models import Player


class TokenBuckets(models.Model):
    """One player's token buckets, which `games.rate_limits` spends and refunds.

    One row holds them all, so that there is one lock to take, and it is not the player's own.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    whole_at = models.JSONField(
        default=dict, help_text="By allowance, the Unix time at which it will be whole again."
    )

    class Meta:
        db_table = "games_tab"

    def __str__(self) -> str:
        return f"Rate limits of player {self.pk}"
