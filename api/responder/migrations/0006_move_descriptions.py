from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery


def move_descriptions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Copy each description to its game. Visitors could not read it, and still cannot."""
    alias = schema_editor.connection.alias
    rows: Any = apps.get_model("responder", "ProtocolGameData").objects.using(alias)
    games = apps.get_model("games", "Game").objects.using(alias)
    games.filter(pk__in=rows.exclude(description="").values("game")).update(
        description=Subquery(rows.filter(game=OuterRef("pk")).values("description")),
        described_by=F("host"),
        description_needs_account=True,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_descriptions"),
        ("responder", "0005_keep_timestamps"),
    ]

    operations = [
        migrations.RunPython(move_descriptions),
        migrations.RemoveField(model_name="protocolgamedata", name="description"),
    ]
