from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def unrate_private_games(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Unrate private games that have begun. One that has yet to start is settled when it starts."""
    games = apps.get_model("games", "Game").objects
    games.filter(is_private=True, status__in=["playing", "finished", "aborted"]).update(rated=False)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_tabs"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="rated",
            field=models.BooleanField(
                default=True,
                help_text="It is public, with no house rule, workshop button, computer or player "
                "in two seats.",
            ),
        ),
        migrations.RunPython(unrate_private_games, migrations.RunPython.noop),
    ]
