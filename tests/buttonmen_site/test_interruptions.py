"""A migration, a restore or a start that was cut short."""

import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from buttonmen_site import database_pairing
from buttonmen_site.backups import file_format, restore_backup
from tests.support.own_services import running
from tests.support.processes import Process
from tests.support.restore_fixture import STORED_SITE
from tests.support.server import ROOT, environment
from tests.support.temporary_database import fresh_database
from tests.support.waiting import free_port

SAMPLE = STORED_SITE / "release-0.1.jsonl.gz"


def interrupt(*args):
    raise KeyboardInterrupt  # what SIGTERM raises in the server


def test_a_migration_and_its_record_are_committed_together(transactional_db, monkeypatch):
    before = set(connection.introspection.table_names())
    call_command("migrate", "sessions", "zero", verbosity=0)
    try:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
            patch.setattr(MigrationExecutor, "record_migration", interrupt)
            call_command("migrate", "sessions", verbosity=0)
        assert "django_session" not in connection.introspection.table_names()
    finally:
        call_command("migrate", verbosity=0)
    assert set(connection.introspection.table_names()) == before


def test_a_migration_that_the_release_left_unrecorded_is_recorded(transactional_db):
    records = MigrationRecorder(connection).migration_qs
    call_command("migrate", "admin", "0001", verbosity=0)
    records.filter(app="admin").delete()
    call_command("migrate", verbosity=0)
    assert records.filter(app="admin").count() == 3


def test_a_restore_cut_short_after_its_commit_stops_the_site_until_it_is_run_again(
    restore, monkeypatch, tmp_path
):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(restore_backup, "save_old_secret_key", interrupt)
        restore(SAMPLE)
    with pytest.raises(SystemExit, match="Run the same restore command again"):
        database_pairing.check()

    call_command("restore", SAMPLE)
    database_pairing.check()
    assert (tmp_path / "secret-key").read_text() == file_format.read_header(SAMPLE).secret_key


class PgBouncer(Process):
    """In transaction mode, in front of the database at the URL `target`."""

    def __init__(self, folder, target):
        port, parts = free_port(), urlsplit(target)
        login = f"user={parts.username}" + f" password={parts.password}" * bool(parts.password)
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={parts.hostname} port={parts.port or 5432} {login}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\n"
        )
        user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            for path in (folder, folder / "pgbouncer.ini"):
                shutil.chown(path, user)
        program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
        super().__init__([program, folder / "pgbouncer.ini"], None, folder / "log", user=user)
        self.url = f"postgres://{parts.username}@127.0.0.1:{port}{parts.path}"

    def start(self):
        super().start()
        self.wait_for("process up")


HOLD_THE_LOCK = """
from buttonmen_site.startup import migration_lock
with migration_lock():
    print("held", flush=True)
    input()
"""


@pytest.mark.services
def test_behind_pgbouncer_the_start_up_lock_ends_with_its_process(tmp_path):
    locks = """
        SELECT pid FROM pg_locks JOIN pg_database ON database = oid
        WHERE locktype = 'advisory' AND datname = current_database()
    """
    with (
        fresh_database() as url,
        running(PgBouncer, target=url) as pooler,
        psycopg.connect(url, autocommit=True) as direct,
    ):
        env = environment(BUTTONMEN_DATA=tmp_path, DATABASE_URL=pooler.url)
        env["DJANGO_SETTINGS_MODULE"] = "buttonmen_site.settings"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [sys.executable, "-c", HOLD_THE_LOCK]
        with subprocess.Popen(command, env=env, cwd=ROOT, **pipes) as start:
            assert start.stdout.readline() == b"held\n"
            assert len(direct.execute(locks).fetchall()) == 1
            start.communicate(b"\n")
        assert direct.execute(locks).fetchall() == []
