import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("review", "reviews"),
                            ("board", "positions"),
                            ("lab", "simulations"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        db_index=True, help_text="A hash of the question.", max_length=32
                    ),
                ),
                ("question", models.JSONField()),
                ("findings", models.JSONField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("working", "Working"), ("done", "Done"), ("failed", "Failed")],
                        db_index=True,
                        default="working",
                        max_length=8,
                    ),
                ),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "worked_at",
                    models.DateTimeField(help_text="When its latest slice began.", null=True),
                ),
                (
                    "held_until",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="By whoever works on it."
                    ),
                ),
                (
                    "tries",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Since a slice last succeeded."
                    ),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "failed"), _negated=True),
                        fields=("kind", "key"),
                        name="one_job_a_question",
                    )
                ],
            },
        ),
    ]
