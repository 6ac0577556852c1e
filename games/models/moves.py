"""The `Move` model: a game's log of actions, dice rolls, events and positions."""

import msgspec
from django.db import models
from django.db.models.functions import Cast
from django.utils import timezone

from buttonmen import storage
from buttonmen.events import Event


class Move(models.Model):
    """One row of the log. The first has no seat or action: it is the start of the game."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField(help_text="The game's version after it.")
    seat = models.PositiveSmallIntegerField(null=True)
    stored_action = models.JSONField("action", null=True)
    stored_draws = models.JSONField("draws")
    stored_events = models.JSONField("events")
    stored_position = models.JSONField("position after")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "version"], name="one_move_a_version")
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id}, move {self.version}"

    @property
    def events_json(self) -> str:
        """Return the events as JSON text, which is the key to their cached narration."""
        return getattr(self, "as_text", None) or msgspec.json.encode(self.stored_events).decode()

    @property
    def events(self) -> tuple[Event, ...]:
        text = getattr(self, "as_text", None)
        return events_from_json(text) if text else storage.load_events(self.stored_events)


def events_from_json(text: str) -> tuple[Event, ...]:
    return storage.load_events(msgspec.json.decode(text))


def with_events_as_text(moves: models.QuerySet[Move]) -> models.QuerySet[Move]:
    """Load the events as text, so that `events_json` need not decode and encode them."""
    return moves.defer("stored_events").annotate(as_text=Cast("stored_events", models.TextField()))
