from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_forfeits"),
        ("stats", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="results_for_profiles",
        ),
        migrations.AddField(
            model_name="ledger",
            name="needs_rebuild",
            field=models.BooleanField(
                default=False, help_text="Set by a migration that changes what counts, or how."
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="is_private",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="result",
            name="played_as",
            field=models.TextField(
                blank=True,
                default="",
                help_text="The button's folded name at the time, if it had one.",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["played_as", "finished_at", "outcome", "format"], name="results_by_name"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("for_player", True), ("is_private", False)),
                fields=["player", "format", "button", "opposing_button", "outcome", "for_buttons"],
                name="results_for_profiles",
            ),
        ),
    ]
