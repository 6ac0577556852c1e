"""The games that count for the campaign."""

from django.conf import settings
from django.db import models


class CampaignFight(models.Model):
    """One try at an opponent. Its result is that of the player's seat in the game."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaign_fights"
    )
    opponent = models.SlugField(max_length=40, db_index=False)
    game = models.OneToOneField("games.Game", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Game {self.game_id}, against {self.opponent}"
