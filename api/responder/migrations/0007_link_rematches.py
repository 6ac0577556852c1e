from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def link_rematches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Make each game that was created with `previousGameId` a rematch of that game."""
    alias = schema_editor.connection.alias
    rows: Any = apps.get_model("responder", "ProtocolGameData").objects.using(alias)
    games = apps.get_model("games", "Game").objects.using(alias)
    for pk, earlier in list(rows.values_list("game", "earlier_games")):
        if earlier and games.filter(pk=earlier[0]).exists():
            games.filter(pk=pk).update(rematch_of=earlier[0], rematch_with="new")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_notes_and_series"),
        ("responder", "0006_move_descriptions"),
    ]
    run_before = [("games", "0017_summarise_series")]

    operations = [
        migrations.RunPython(link_rematches),
        migrations.RemoveField(model_name="protocolgamedata", name="earlier_games"),
    ]
