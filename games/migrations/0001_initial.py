import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.buttons
import games.models.chat
import games.models.games


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Button",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=60, validators=[games.models.buttons.validate_name]
                    ),
                ),
                ("folded_name", models.TextField(editable=False)),
                ("slug", models.SlugField(editable=False, max_length=70, unique=True)),
                (
                    "published_as",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="Its key in the shipped catalogue, if it came from there.",
                        max_length=60,
                    ),
                ),
                ("recipe", models.CharField(blank=True, max_length=149)),
                ("special", models.CharField(blank=True, max_length=40)),
                (
                    "awaited_special",
                    models.CharField(
                        blank=True,
                        help_text="A special that it cannot be played without.",
                        max_length=200,
                    ),
                ),
                (
                    "ignored_special",
                    models.CharField(
                        blank=True,
                        help_text="A printed special that it is played without.",
                        max_length=200,
                    ),
                ),
                ("tournament_legal", models.BooleanField(default=False)),
                (
                    "in_random_draws",
                    models.BooleanField(
                        default=True,
                        help_text="Whether a player who asks for a random button may get it.",
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=2000)),
                (
                    "illustration_digest",
                    models.CharField(blank=True, editable=False, max_length=16),
                ),
                ("waits_for", models.TextField(blank=True, editable=False)),
                ("skill_names", models.TextField(blank=True, editable=False)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="buttons",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fans",
                    models.ManyToManyField(
                        editable=False,
                        related_name="favourite_buttons",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["folded_name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("facts", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Illustration",
            fields=[
                (
                    "button",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="illustration",
                        serialize=False,
                        to="games.button",
                    ),
                ),
                ("image", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="ButtonSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=60, validators=[games.models.buttons.validate_name]
                    ),
                ),
                ("folded_name", models.TextField(editable=False)),
                ("slug", models.SlugField(editable=False, max_length=70, unique=True)),
                (
                    "published_as",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="Its key in the shipped catalogue, if it came from there.",
                        max_length=60,
                    ),
                ),
                (
                    "enabled",
                    models.BooleanField(
                        default=True,
                        help_text="Switched off, its buttons leave every list and cannot start new games. Running games go on.",
                    ),
                ),
                (
                    "faction",
                    models.CharField(
                        blank=True,
                        help_text="Its part of Fight City, if it has one.",
                        max_length=60,
                    ),
                ),
            ],
            options={
                "ordering": ["folded_name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(models.F("folded_name"), name="one_set_of_a_name")
                ],
            },
        ),
        migrations.AddField(
            model_name="button",
            name="set",
            field=models.ForeignKey(
                blank=True,
                help_text="Empty while it is in its author's workshop. Choose a set to promote it.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="buttons",
                to="games.buttonset",
            ),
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
                            ("aborted", "Aborted"),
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
                            ("resigned", "Resigned"),
                            ("timed_out", "Timed Out"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                ("stored_rules", models.JSONField(verbose_name="rules")),
                ("stored_limits", models.JSONField(null=True, verbose_name="limits on buttons")),
                ("buttons_each", models.PositiveSmallIntegerField(default=1)),
                (
                    "move_time",
                    models.DurationField(help_text="For each move. Empty for no clock.", null=True),
                ),
                (
                    "rated",
                    models.BooleanField(
                        default=True,
                        help_text="It has no house rule, workshop button, computer or player in two seats.",
                    ),
                ),
                (
                    "is_private",
                    models.BooleanField(
                        default=False, help_text="Nobody else may watch.", verbose_name="private"
                    ),
                ),
                (
                    "secret_buttons",
                    models.BooleanField(default=False, help_text="Until it starts."),
                ),
                (
                    "link_key",
                    models.CharField(
                        blank=True,
                        help_text="Its open seats are for whoever has this.",
                        max_length=32,
                        null=True,
                        unique=True,
                    ),
                ),
                (
                    "rematch_with",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("same", "the same buttons"),
                            ("swapped", "the buttons swapped"),
                            ("new", "new buttons"),
                        ],
                        max_length=8,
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
                (
                    "rematch_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematches",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Chatter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("allows_spectators", models.BooleanField(default=False)),
                (
                    "last_read",
                    models.PositiveBigIntegerField(default=0, help_text="The number of a message."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chatters",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveBigIntegerField(
                        default=games.models.chat.microseconds, help_text="Later is higher."
                    ),
                ),
                ("text", models.TextField()),
                (
                    "team",
                    models.PositiveSmallIntegerField(
                        help_text="Empty for the whole table.", null=True
                    ),
                ),
                (
                    "is_greeting",
                    models.BooleanField(
                        default=False,
                        help_text="Nobody else was there, so it is for whoever sits down.",
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(
                        default=False,
                        help_text="The chat was open to spectators, and has not been closed since.",
                    ),
                ),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.game",
                    ),
                ),
                (
                    "hearers",
                    models.ManyToManyField(
                        help_text="Those it was said to, and its author.",
                        related_name="messages_heard",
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
                    "secret_choice",
                    models.JSONField(
                        editable=False,
                        help_text="Its buttons, or none for a draw, until play begins.",
                        null=True,
                    ),
                ),
                (
                    "awaited_since",
                    models.PositiveIntegerField(
                        help_text="The version at which it was asked its present question.",
                        null=True,
                    ),
                ),
                (
                    "deadline",
                    models.DateTimeField(
                        help_text="For that question, if there is a clock.", null=True
                    ),
                ),
                ("has_moved", models.BooleanField(default=False)),
                (
                    "has_left",
                    models.BooleanField(
                        default=False, help_text="As the position says, for lists."
                    ),
                ),
                (
                    "seen_version",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The version at which its player last opened the table or moved.",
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
            name="Advice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.PositiveIntegerField(help_text="The seat's `awaited_since`.")),
                (
                    "asked_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("is_pending", models.BooleanField(default=True)),
                (
                    "stored_action",
                    models.JSONField(
                        help_text="Empty if none was found.", null=True, verbose_name="action"
                    ),
                ),
                (
                    "chance",
                    models.FloatField(
                        default=0, help_text="Of winning the round, after that move."
                    ),
                ),
                ("is_exact", models.BooleanField(default=False)),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="button",
            constraint=models.UniqueConstraint(
                models.F("folded_name"),
                condition=models.Q(("set__isnull", True), _negated=True),
                name="one_catalogue_button_of_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="button",
            constraint=models.UniqueConstraint(
                models.F("author"),
                models.F("folded_name"),
                condition=models.Q(("set__isnull", True)),
                name="one_of_a_name_in_a_workshop",
            ),
        ),
        migrations.AddConstraint(
            model_name="button",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("set__isnull", True), _negated=True),
                    ("author__isnull", False),
                    _connector="OR",
                ),
                name="in_a_set_or_a_workshop",
            ),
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
            model_name="chatter",
            constraint=models.UniqueConstraint(fields=("game", "player"), name="one_chatter"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["author", "sent_at"], name="games_messa_author__0afe15_idx"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(
                fields=("game", "number"), name="one_message_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                fields=("game", "version"), name="one_move_a_version"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline"],
                name="running_clocks",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("awaited_since__isnull", False)),
                fields=["player"],
                name="awaited_seats",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_seat_a_number"),
        ),
        migrations.AddIndex(
            model_name="advice",
            index=models.Index(
                condition=models.Q(("is_pending", True)), fields=["id"], name="advice_to_give"
            ),
        ),
        migrations.AddConstraint(
            model_name="advice",
            constraint=models.UniqueConstraint(
                fields=("seat", "question"), name="one_advice_a_question"
            ),
        ),
    ]
