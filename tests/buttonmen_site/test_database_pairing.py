"""A data folder opens only its own database."""

import sqlite3
import sys
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from buttonmen_site import database_pairing
from tests.support.failing_commands import MANAGE, refused
from tests.support.restore_fixture import STORED_SITE
from tests.support.server import ROOT, environment


@pytest.fixture
def folder(db, settings, tmp_path):
    settings.BUTTONMEN_DATA = tmp_path
    return tmp_path


def add_sqlite_site(folder):
    with closing(sqlite3.connect(folder / "buttonmen.sqlite3")) as database:
        database.execute("CREATE TABLE accounts_player AS SELECT 1 AS id")


def test_after_a_move_no_kind_of_command_opens_sqlite(tmp_path):
    add_sqlite_site(tmp_path)
    (tmp_path / "database").write_text("1234 PostgreSQL (club on db)\n")
    env = environment(BUTTONMEN_DATA=tmp_path, DATABASE_URL="", PYTHONPATH=ROOT)
    env["REDIS_URL"] = "redis://127.0.0.1:1/0"  # a worker needs one, but stops before using it
    for command in [
        [ROOT / "bin/serve", "--port", "0"],
        [MANAGE, "backup", tmp_path / "backup"],
        [sys.executable, "-m", "buttonmen_site", "worker"],
    ]:
        assert "is in PostgreSQL (club on db), but DATABASE_URL is not set" in refused(
            env, *command
        )
    assert not (tmp_path / "backup").exists()


def test_a_restore_does_not_erase_another_site_until_told_to_use_it(folder, transactional_db):
    (folder / "database").write_text("1234 PostgreSQL (club on db)\n")
    with pytest.raises(CommandError, match=r"Nothing was restored.*run `manage use_database`"):
        call_command("restore", STORED_SITE / "release-0.1.jsonl.gz", "--replace")
    call_command("use_database")
    assert database_pairing.mismatch() is None


@pytest.mark.services
def test_postgresql_is_known_by_its_id_and_not_its_address(folder, settings, monkeypatch):
    database_pairing.pair()
    settings.BUTTONMEN_DATA = folder / "another machine"
    settings.BUTTONMEN_DATA.mkdir()
    assert database_pairing.mismatch() is None
    database_pairing.pair()

    settings.BUTTONMEN_DATA = folder
    monkeypatch.setitem(connection.settings_dict, "HOST", "renamed")
    assert database_pairing.mismatch() is None
    connection.cursor().execute(f"UPDATE {database_pairing.ID_TABLE} SET id = 'another'")
    assert "DATABASE_URL leads to another database" in database_pairing.mismatch()


@pytest.mark.services
def test_a_released_folder_leaves_sqlite_only_for_the_site_that_it_moved(
    folder, settings, make_player, signed_in
):
    refusal = "is in SQLite, but DATABASE_URL is set"
    add_sqlite_site(folder)
    assert refusal in database_pairing.mismatch()

    signed_in(make_player("Ann"))
    assert database_pairing.mismatch() is None
    (folder / "database").write_text("sqlite\n")  # it has moved back
    assert f"{refusal}, and that database holds the same site" in database_pairing.mismatch()

    (folder / "database").unlink()
    settings.SECRET_KEY = "that of another site"
    assert refusal in database_pairing.mismatch()
