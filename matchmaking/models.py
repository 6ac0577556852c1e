"""The `MatchRequest` model."""

from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from matchmaking.paces import IDLE_AFTER, Pace


class MatchRequestQuerySet(models.QuerySet["MatchRequest"]):
    def standing(self) -> Self:
        """Keep the requests that still wait for an opponent."""
        return self.filter(status=MatchRequest.Status.WAITING, ends_at__gt=timezone.now())

    def available(self) -> Self:
        """Keep the standing requests whose players can start a game now.

        Vacation rules out only a daily game, whose clock it would stop.
        """
        now = timezone.now()
        present = self.standing().filter(present_until__gt=now)
        people = present.filter(player__is_active=True, player__is_bot=False)
        return people.exclude(pace=Pace.DAILY, player__vacation_until__gt=now)


class MatchRequest(models.Model):
    """A player's latest request for an opponent at one pace. A newer one has a higher id."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        MATCHED = "matched"
        LAPSED = "lapsed"

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    pace = models.CharField(max_length=8, choices=Pace)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    present_until = models.DateTimeField(help_text="It is not matched after this, unless renewed.")
    ends_at = models.DateTimeField(help_text="When it will lapse, or when it ended.")

    objects = MatchRequestQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "pace"], name="one_request_at_a_pace")
        ]
        indexes = [models.Index(fields=["status", "ends_at"], name="standing_requests")]

    def __str__(self) -> str:
        return f"Request {self.pk} for a {self.pace} game"

    @property
    def is_live(self) -> bool:
        return self.pace == Pace.LIVE

    @property
    def is_standing(self) -> bool:
        return self.status == self.Status.WAITING and self.ends_at > timezone.now()

    @property
    def has_lapsed(self) -> bool:
        return self.game_id is None and not self.is_standing

    @property
    def running_game(self) -> Game | None:
        """Return the game that it led to, unless that is over."""
        return self.game if self.game and not self.game.is_over else None

    @property
    def new_game(self) -> Game | None:
        """Return the game that it led to, while the player may not yet know of it.

        That is until they open a daily game. For a live game it is until they move or the match
        is old, because a tab that nobody is watching may have opened it.
        """
        if self.is_live and self.ends_at < timezone.now() - IDLE_AFTER:
            return None
        if (game := self.running_game) is None:
            return None
        seat = next(seat for seat in game.all_seats if seat.player_id == self.player_id)
        return None if seat.has_moved or (seat.seen_version and not self.is_live) else game

    @property
    def opponent_name(self) -> str:
        assert self.game is not None
        return next(seat.name for seat in self.game.all_seats if seat.player_id != self.player_id)
