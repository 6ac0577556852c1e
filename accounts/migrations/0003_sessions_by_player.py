from itertools import islice

from django.apps.registry import Apps
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_sessions(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """So that the upgrade signs nobody out."""
    old, new = apps.get_model("sessions.Session"), apps.get_model("accounts.Session")
    rows, decode = old.objects.values().iterator(), SessionStore().decode
    while some := list(islice(rows, 500)):
        new.objects.bulk_create(
            new(**row, player_id=decode(row["session_data"]).get(SESSION_KEY)) for row in some
        )
    old.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("sessions", "0001_initial"),
        ("accounts", "0002_bots"),
    ]

    operations = [
        migrations.CreateModel(
            name="Session",
            fields=[
                (
                    "session_key",
                    models.CharField(
                        max_length=40, primary_key=True, serialize=False, verbose_name="session key"
                    ),
                ),
                ("session_data", models.TextField(verbose_name="session data")),
                ("expire_date", models.DateTimeField(db_index=True, verbose_name="expire date")),
                ("player_id", models.BigIntegerField(db_index=True, null=True)),
            ],
            options={
                "verbose_name": "session",
                "verbose_name_plural": "sessions",
                "abstract": False,
            },
        ),
        migrations.RunPython(move_sessions, migrations.RunPython.noop),
    ]
