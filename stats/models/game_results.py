"""Models for what is stored once about each finished game, and for the progress of counting.

Every total and rating can be recomputed from these.
"""

from django.db import models

from accounts.models import Player
from games.models import Button, Game, Seat


class Uncounted(models.Model):
    """A finished game that waits to be counted. It is saved with the game's last move."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Game {self.game_id}, uncounted"


class CountingState(models.Model):
    """The single row that tracks counting and fitting. Lock it before changing any total."""

    games = models.PositiveIntegerField(default=0, help_text="Counted so far.")
    games_fitted = models.PositiveIntegerField(default=0, help_text="Counted at the last fit.")
    fitted_at = models.DateTimeField(null=True)
    needs_rebuild = models.BooleanField(
        default=False, help_text="Set by a migration that changes what counts, or how."
    )

    class Meta:
        db_table = "stats_ledger"

    def __str__(self) -> str:
        return f"{self.games} games counted"

    @classmethod
    def read(cls) -> "CountingState":
        """Return the row without locking it, or an unsaved one if there is none."""
        return cls.objects.first() or cls()

    @classmethod
    def lock(cls) -> "CountingState":
        """Lock the row until the transaction ends, creating it if need be, and return it."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


class Summary(models.Model):
    """A finished game. Primary keys give the order of counting, on which ratings depend.

    A private game has one so that its players can find it. It is neither rated nor for the buttons,
    and has no rolls, so it adds to no total.
    """

    game = models.OneToOneField(Game, models.CASCADE, related_name="summary")
    format = models.CharField(max_length=16)
    finished_at = models.DateTimeField()
    rated = models.BooleanField()
    for_buttons = models.BooleanField(help_text="Whether it counts in the buttons' rates.")
    rolls = models.JSONField(help_text='How often each face came up: {"4": [2, 0, 1, 3]}.')

    class Meta:
        verbose_name_plural = "summaries"
        indexes = [
            models.Index(fields=["finished_at"], name="summaries_by_date"),
            models.Index(fields=["format", "finished_at"], name="summaries_by_format"),
        ]

    def __str__(self) -> str:
        return f"Summary of game {self.game_id}"


class Result(models.Model):
    """One seat's result in a finished game. A referee neither wins nor loses, and has none.

    It repeats some of its summary, so that profiles and searches need no join.
    """

    summary = models.ForeignKey(Summary, models.CASCADE, related_name="results")
    seat = models.PositiveSmallIntegerField()
    team = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=8, choices=Seat.Result)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    opponent = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="In a game of two seats.",
    )
    button = models.ForeignKey(
        Button,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Empty if the seat had several, or it has been deleted.",
    )
    # For searching only. What pages show is the seat's own copy of the button.
    played_as = models.TextField(
        blank=True, default="", help_text="The button's folded name at the time, if it had one."
    )
    opposing_button = models.ForeignKey(
        Button, models.SET_NULL, null=True, related_name="+", help_text="In a duel."
    )
    format = models.CharField(max_length=16)
    finished_at = models.DateTimeField()
    for_buttons = models.BooleanField()
    is_private = models.BooleanField(default=False)
    for_player = models.BooleanField(
        help_text="Of one player's several seats, which are on one team, only the first counts."
    )
    rounds = models.JSONField(
        help_text='Of a duel, as outcome, initiative and sizes: [["won", true, [["X", 7]]]].'
    )

    class Meta:
        indexes = [
            models.Index(fields=["player", "finished_at"], name="results_by_player"),
            models.Index(fields=["player", "opponent", "finished_at"], name="results_by_rivals"),
            # The last two columns let a search pass over most rows without visiting the table.
            models.Index(
                fields=["button", "finished_at", "outcome", "format"], name="results_by_button"
            ),
            models.Index(
                fields=["played_as", "finished_at", "outcome", "format"], name="results_by_name"
            ),
            # A profile's records are added up from this index alone, without visiting the table.
            models.Index(
                fields=["player", "format", "button", "opposing_button", "outcome", "for_buttons"],
                condition=models.Q(for_player=True, is_private=False),
                name="results_for_profiles",
            ),
        ]

    def __str__(self) -> str:
        return f"Result of seat {self.seat} in summary {self.summary_id}"
