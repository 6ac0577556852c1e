"""What the protocol remembers, and the rest of the site has no use for."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from buttonmen import Attack, storage
from games.models import Game, Seat

MAX_DESCRIPTION_LENGTH = 255


class Login(models.Model):
    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of its cookie.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    password_mark = models.CharField(max_length=64, help_text="Differs with a new password.")
    token = models.ForeignKey(
        "api_v1.Token", models.CASCADE, null=True, related_name="+", help_text="If it gave one."
    )
    skipped = models.JSONField(default=list, help_text="Games that it has put off.")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Login {self.pk}"


class Annex(models.Model):
    """What the protocol adds to a game. Most games have none."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="annex")
    description = models.CharField(max_length=MAX_DESCRIPTION_LENGTH, blank=True)
    earlier_games = models.JSONField(default=list, help_text="Their chat goes on. Newest first.")
    stored_attack = models.JSONField(null=True, help_text="Declared, and waiting for Fire help.")
    declared_in = models.PositiveIntegerField(null=True, help_text="That turn's `awaited_since`.")
    declared_at = models.DateTimeField(null=True)
    finished_in = models.PositiveIntegerField(null=True, help_text="The version the attack made.")

    def __str__(self) -> str:
        return f"Annex of game {self.game_id}"

    @classmethod
    def of(cls, game: Game) -> "Annex":
        return getattr(game, "annex", None) or cls(game=game)

    @property
    def declared_attack(self) -> Attack | None:
        """It lapses with its turn, even if that is played on a page."""
        turns = (seat.awaited_since for seat in self.game.all_seats)
        if self.stored_attack and self.declared_in in turns:
            return storage.load(self.stored_attack, Attack)
        return None


class Dismissal(models.Model):
    """The seat's player wants its finished game out of their lists."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="dismissal")

    def __str__(self) -> str:
        return f"Dismissal from seat {self.seat_id}"
