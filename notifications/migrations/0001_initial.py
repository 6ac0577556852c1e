import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes the Message-ID, the same on every try."
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The game's version when the seat was asked."
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("challenge", "Challenge"), ("turn", "Turn")], max_length=16
                    ),
                ),
                ("due_at", models.DateTimeField(help_text="When to try next.")),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("last_error", models.TextField(blank=True)),
                ("sent_at", models.DateTimeField(null=True)),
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
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("sent_at", None)),
                        fields=["due_at"],
                        name="unsent_notices",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("seat", "version", "kind"), name="one_notice_a_cause"
                    )
                ],
            },
        ),
    ]
