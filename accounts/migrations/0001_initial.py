import datetime
import re

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "Another player has that name."},
                        help_text="Up to 25 letters, digits, hyphens and underscores.",
                        max_length=25,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                re.compile("\\A[A-Za-z0-9_-]+\\Z"),
                                "A name can hold only the letters A to Z, digits, hyphens and underscores.",
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                ("email", models.EmailField(max_length=254, verbose_name="email")),
                ("email_confirmed", models.BooleanField(default=False)),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Neither suspended nor deleted.",
                        verbose_name="active",
                    ),
                ),
                ("is_deleted", models.BooleanField(default=False, verbose_name="deleted")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False, help_text="Can open this admin.", verbose_name="staff"
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        help_text="Of a computer.",
                        max_length=8,
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="joined"),
                ),
                (
                    "last_active_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="last active"),
                ),
                (
                    "time_zone",
                    models.CharField(blank=True, help_text="Like Europe/Paris.", max_length=64),
                ),
                ("vacation_until", models.DateTimeField(blank=True, null=True)),
                ("vacation_year", models.PositiveSmallIntegerField(default=0)),
                ("vacation_used", models.DurationField(default=datetime.timedelta)),
                ("confirms_attacks", models.BooleanField(default=True)),
                ("passes_automatically", models.BooleanField(default=False)),
                ("goes_to_next_game", models.BooleanField(default=False)),
                ("wants_hints", models.BooleanField(default=True)),
                (
                    "challenges",
                    models.CharField(
                        choices=[
                            ("ask", "Ask me"),
                            ("accept", "Accept them for me"),
                            ("refuse", "Take none"),
                        ],
                        default="ask",
                        max_length=8,
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", accounts.models.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("abuse", "Abuse or harassment"),
                            ("cheating", "Cheating"),
                            ("spam", "Spam"),
                            ("name", "An offensive name"),
                            ("other", "Something else"),
                        ],
                        max_length=16,
                    ),
                ),
                ("text", models.TextField(blank=True, max_length=2000)),
                ("game", models.PositiveBigIntegerField(null=True)),
                (
                    "chat",
                    models.TextField(
                        blank=True, help_text="Between the two, as the reporter could read it."
                    ),
                ),
                (
                    "made_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
                ),
                ("handled_at", models.DateTimeField(null=True, verbose_name="handled")),
                (
                    "reported",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="one_player_per_name",
                violation_error_message="Another player has that name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("email"),
                condition=models.Q(("email", ""), _negated=True),
                name="one_player_per_email",
                violation_error_message="Another player has that email address.",
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(fields=("player", "blocked"), name="one_block"),
        ),
    ]
