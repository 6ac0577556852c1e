from django.apps.registry import Apps
from django.db import migrations, models


def count_what_was_seen(apps: Apps, schema_editor: object) -> None:
    """A player who has opened the table since a round ended has been told its result."""
    apps.get_model("games", "Seat").objects.update(results_seen_version=models.F("seen_version"))


class Migration(migrations.Migration):
    dependencies = [("games", "0013_descriptions")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="results_seen_version",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Its player has moved on from every round that ended by this version.",
            ),
        ),
        migrations.RunPython(count_what_was_seen, migrations.RunPython.noop),
    ]
