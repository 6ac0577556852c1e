import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ledger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0, help_text="Counted so far.")),
                (
                    "games_fitted",
                    models.PositiveIntegerField(default=0, help_text="Counted at the last fit."),
                ),
                ("fitted_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Strength",
            fields=[
                (
                    "button",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.button",
                    ),
                ),
                ("strength", models.FloatField(help_text="Log-odds of beating an average button.")),
                ("games", models.PositiveIntegerField(help_text="That it was fitted to.")),
            ],
        ),
        migrations.CreateModel(
            name="Uncounted",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FaceTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("size", models.PositiveSmallIntegerField()),
                ("face", models.PositiveSmallIntegerField()),
                ("rolls", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("size", "face"), name="face_total")
                ],
            },
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("format", models.CharField(max_length=16)),
                ("finished_at", models.DateTimeField()),
                ("rated", models.BooleanField()),
                (
                    "for_buttons",
                    models.BooleanField(help_text="Whether it counts in the buttons' rates."),
                ),
                (
                    "rolls",
                    models.JSONField(help_text='How often each face came up: {"4": [2, 0, 1, 3]}.'),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summary",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "summaries",
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("team", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[("won", "Won"), ("lost", "Lost"), ("drawn", "Drawn")], max_length=8
                    ),
                ),
                ("format", models.CharField(max_length=16)),
                ("finished_at", models.DateTimeField()),
                ("for_buttons", models.BooleanField()),
                (
                    "for_player",
                    models.BooleanField(
                        help_text="Of one player's several seats, which are on one team, only the first counts."
                    ),
                ),
                (
                    "rounds",
                    models.JSONField(
                        help_text='Of a duel, as outcome, initiative and sizes: [["won", true, [["X", 7]]]].'
                    ),
                ),
                (
                    "button",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Empty if the seat had several, or it has been deleted.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.button",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        db_index=False,
                        help_text="In a game of two seats.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "opposing_button",
                    models.ForeignKey(
                        help_text="In a duel.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.button",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "summary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="stats.summary",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ButtonMonth",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("format", models.CharField(max_length=16)),
                ("month", models.DateField(help_text="Its first day, in UTC.")),
                (
                    "button",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.button",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("format", "month", "button"), name="button_month"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ButtonTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("format", models.CharField(max_length=16)),
                (
                    "button",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.button",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("format", "button"), name="button_total")
                ],
            },
        ),
        migrations.CreateModel(
            name="InitiativeTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("initiative", models.BooleanField()),
                (
                    "button",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.button",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("button", "initiative"), name="initiative_total"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="MatchUpTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                (
                    "button",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.button",
                    ),
                ),
                (
                    "opposing_button",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.button",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("button", "opposing_button"), name="match_up_total"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PlayerMonth",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                (
                    "pool",
                    models.CharField(
                        choices=[("duel", "Duels"), ("team", "Team play")], max_length=8
                    ),
                ),
                ("month", models.DateField(help_text="Its first day, in UTC.")),
                ("change", models.IntegerField(default=0, help_text="In their rating.")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("pool", "month", "player"), name="player_month")
                ],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[("duel", "Duels"), ("team", "Team play")], max_length=8
                    ),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                (
                    "rating",
                    models.IntegerField(
                        default=1500, help_text="Mu, on the scale that players see."
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("provisional", models.BooleanField(default=True)),
                (
                    "history",
                    models.JSONField(
                        default=list,
                        help_text="Games played, Unix time and rating, after evenly spaced games.",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["pool", "provisional", "-rating"], name="leaderboard")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "pool"), name="one_rating_a_pool")
                ],
            },
        ),
        migrations.CreateModel(
            name="SizeTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                (
                    "die",
                    models.TextField(help_text='A swing letter, "X", or an option die, "4/20".'),
                ),
                ("size", models.PositiveSmallIntegerField()),
                (
                    "button",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.button",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("button", "die", "size"), name="size_total")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="summary",
            index=models.Index(fields=["finished_at"], name="summaries_by_date"),
        ),
        migrations.AddIndex(
            model_name="summary",
            index=models.Index(fields=["format", "finished_at"], name="summaries_by_format"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["player", "finished_at"], name="results_by_player"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "opponent", "finished_at"], name="results_by_rivals"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["button", "finished_at", "outcome", "format"], name="results_by_button"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("for_player", True)),
                fields=["player", "format", "button", "opposing_button", "outcome", "for_buttons"],
                name="results_for_profiles",
            ),
        ),
    ]
