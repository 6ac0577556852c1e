from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Q, Subquery

from accounts.safety.fingerprints import fingerprint, new_key


def name_reports(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    reported = apps.get_model("accounts.Player").objects.filter(pk=OuterRef("reported"))
    reports = apps.get_model("accounts.Report").objects
    reports.update(reported_name=Subquery(reported.values("username")))


def mark_addresses(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Mark the address of each player who is already blocked, reported or suspended."""
    players, blocks, reports, keys, marks = (
        apps.get_model("accounts", name).objects
        for name in ("Player", "Block", "Report", "AddressKey", "AddressMark")
    )
    followed = (
        Q(is_active=False)
        | Q(pk__in=blocks.values("blocked"))
        | Q(pk__in=reports.filter(handled_at=None).values("reported"))
    )
    for player in players.filter(followed).exclude(email=""):
        key, _ = keys.get_or_create(pk=1, defaults={"secret": new_key})
        digest = fingerprint(player.email, key.secret)
        marks.get_or_create(player=player, digest=digest, is_suspended=not player.is_active)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_address_marks")]

    operations = [
        migrations.RunPython(name_reports, migrations.RunPython.noop),
        migrations.RunPython(mark_addresses, migrations.RunPython.noop),
    ]
