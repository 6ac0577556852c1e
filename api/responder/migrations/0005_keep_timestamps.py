from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_timestamps(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Give each running game the offset that keeps the timestamp its clients hold."""
    alias = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(alias).filter(status="playing")
    rows = apps.get_model("responder", "ProtocolGameData").objects.using(alias)
    fields = ("pk", "changed_second", "changed_at", "version")
    for pk, stored, changed_at, version in games.values_list(*fields):
        second = int(changed_at.timestamp())
        offset = (stored or second) - second - version
        rows.update_or_create(game_id=pk, defaults={"timestamp_offset": offset})


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_index_seats_by_player_and_game"),
        ("responder", "0004_protocol_game_data"),
    ]
    run_before = [("games", "0011_simplify_models")]  # while games still have `changed_second`

    operations = [migrations.RunPython(keep_timestamps, migrations.RunPython.noop)]
