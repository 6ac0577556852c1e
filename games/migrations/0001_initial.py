import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.buttons
import games.models.games


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ButtonSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "published_as",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="Its name in the shipped catalogue.",
                        max_length=60,
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "request_key",
                    models.CharField(
                        help_text="The same for every repeat of the request that created it.",
                        max_length=64,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("forming", "Forming"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="forming",
                        max_length=16,
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played_out", "Played Out"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                ("stored_rules", models.JSONField(verbose_name="rules")),
                ("stored_limits", models.JSONField(null=True, verbose_name="limits on buttons")),
                (
                    "rated",
                    models.BooleanField(
                        default=True, help_text="No house rule or workshop button is in it."
                    ),
                ),
                ("stored_position", models.JSONField(null=True, verbose_name="position")),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Goes up with every change."),
                ),
                ("seed", models.CharField(default=games.models.games.new_seed, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(help_text="The game's version after it.")),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("stored_action", models.JSONField(null=True, verbose_name="action")),
                ("stored_draws", models.JSONField(verbose_name="draws")),
                ("stored_events", models.JSONField(verbose_name="events")),
                ("stored_position", models.JSONField(verbose_name="position after")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("team", models.PositiveSmallIntegerField(null=True)),
                (
                    "taken",
                    models.BooleanField(default=False, help_text="Its player has agreed to play."),
                ),
                ("stored_buttons", models.JSONField(null=True, verbose_name="buttons")),
                (
                    "draws_button",
                    models.BooleanField(default=False, help_text="It asked for a random button."),
                ),
                (
                    "awaited_since",
                    models.PositiveIntegerField(
                        help_text="The version at which it was asked its present question.",
                        null=True,
                    ),
                ),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[("won", "Won"), ("lost", "Lost"), ("drawn", "Drawn")],
                        max_length=8,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["game_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Button",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "recipe",
                    models.CharField(
                        max_length=149, validators=[games.models.buttons.validate_recipe]
                    ),
                ),
                ("special", models.CharField(blank=True, editable=False, max_length=40)),
                ("tournament_legal", models.BooleanField(default=False)),
                (
                    "set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="buttons",
                        to="games.buttonset",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="one_button_of_a_name",
                        violation_error_message="There is already a button of that name.",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["status", "changed_at"], name="games_game_status_cc7597_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("host", "request_key"), name="one_game_per_request"
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                fields=("game", "version"), name="one_move_a_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_seat_a_number"),
        ),
    ]
