import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_shows_sides"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Goes up as settings are saved."
                    ),
                ),
                ("name", models.CharField(default="Button Men", max_length=60)),
                ("welcome", models.TextField(blank=True, max_length=2000)),
                ("conduct", models.TextField(blank=True, max_length=30000)),
                ("contact", models.TextField(blank=True, max_length=30000)),
                ("privacy", models.TextField(blank=True, max_length=30000)),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Anyone"),
                            ("code", "Anyone with the invitation code"),
                            ("closed", "Nobody"),
                        ],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("invitation_code", models.CharField(blank=True, max_length=60)),
                ("visitors_may_look", models.BooleanField(default=True)),
                ("announcement", models.TextField(blank=True, max_length=500)),
                (
                    "announcement_number",
                    models.PositiveIntegerField(default=0, help_text="Of the latest one."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Follow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="picture",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "key",
                    models.CharField(help_text="From its hash, for its address.", max_length=16),
                ),
                ("image", models.BinaryField(help_text="A small square WebP file.")),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="challenges_only_from_followed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="dismissed_announcement",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="has_unread_sanction",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="is_moderator",
            field=models.BooleanField(
                default=False, help_text="Can act on reports.", verbose_name="moderator"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="messages_from",
            field=models.CharField(
                choices=[
                    ("anyone", "Anyone"),
                    ("followed", "Only players whom I follow"),
                    ("nobody", "Nobody"),
                ],
                default="anyone",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="muted_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="picture_key",
            field=models.CharField(
                default="",
                editable=False,
                help_text="Of the `Picture` that is shown.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="suspended_until",
            field=models.DateTimeField(editable=False, help_text="If for a time.", null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="unread_messages",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="report",
            name="content",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="What it said when it was reported.",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("post", "Post"),
                    ("message", "Private message"),
                    ("profile", "Profile"),
                    ("button", "Button"),
                    ("answer", "Answer"),
                ],
                db_default="player",
                default="player",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="picture",
            field=models.BinaryField(help_text="A profile's, when it was reported.", null=True),
        ),
        migrations.AddField(
            model_name="report",
            name="target",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("handled_at", None)), fields=["made_at"], name="open_reports"
            ),
        ),
        migrations.AddField(
            model_name="follow",
            name="followed",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="follow",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="follows",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="follow",
            constraint=models.UniqueConstraint(fields=("player", "followed"), name="one_follow"),
        ),
    ]
