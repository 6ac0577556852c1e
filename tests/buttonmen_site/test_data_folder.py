"""The data folder's settings, privacy and locks, and an SQLite that is too old."""

import os
import sqlite3
import stat
import subprocess
import sys

import pytest
from django.db import connection

from buttonmen_site import data_folder, startup
from infra.internals.sqlite_backend.base import DatabaseWrapper
from tests.support.failing_commands import refused
from tests.support.http_visitor import Visitor
from tests.support.migrated_database import copy_migrated_sqlite
from tests.support.server import ROOT, environment


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(content, **variables):
        (tmp_path / "settings.env").write_bytes(content)
        monkeypatch.setattr(os, "environ", {"BUTTONMEN_DATA": str(tmp_path), **variables})
        data_folder.load_settings_file()
        return {name: value for name, value in os.environ.items() if name != "BUTTONMEN_DATA"}

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_file_fills_in_what_the_environment_leaves_unset(load, encoding, newline):
    lines = ["A=a#$b=c", "", " # note", "export B='Zoë <z@club.test>'", 'C="c" ', "D=d", "E="]
    found = load(newline.join(lines).encode(encoding), C=" ", D="mine")
    assert found == {"A": "a#$b=c", "B": "Zoë <z@club.test>", "C": "c", "D": "mine", "E": ""}


def test_a_comment_may_follow_a_value(load):
    assert load(b"A=a#1  # Ann's\nB='b # 2'\t#\nC= # none") == {"A": "a#1", "B": "b # 2", "C": ""}


def test_only_a_mistyped_name_gets_a_warning(tmp_path):
    names = ["DATABSE_URL", "PGSSLROOTCERT", "BUTTONMEN_OIDC_NAME"]
    (tmp_path / "settings.env").write_text("".join(f"{name}=x\n" for name in names))
    env = environment(BUTTONMEN_DATA=tmp_path, PYTHONPATH=ROOT)
    command = [sys.executable, "-c", "import buttonmen_site.settings"]
    assert subprocess.run(command, env=env, capture_output=True, text=True).stderr == (
        "Warning: DATABSE_URL in settings.env is not a setting. Did you mean DATABASE_URL?\n"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"A=two hunter2", "Line 1 of .* must be like NAME=value"),
        (b"A=1\nB = hunter2", "Line 2 of .* must be like NAME=value"),
        (b"A='hunter2", "Line 1 of .* must be like NAME=value"),
        (b"hunter2", "Line 1 of .* must be like NAME=value"),
        (b"BUTTONMEN_DATA=hunter2", "can't set BUTTONMEN_DATA"),
        ("A=hunter2".encode("utf-16"), "must be text in UTF-8"),
        (b"A=hunter2\n" * 7000, "at most 65,536 bytes"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_without_being_quoted(load, content, cause):
    with pytest.raises(SystemExit, match=cause) as refusal:
        load(content)
    assert "hunter2" not in str(refusal.value)


def test_a_server_reads_the_file_keeps_its_files_private_and_has_the_folder_alone(serve, tmp_path):
    folder = tmp_path / "data"
    (folder / "mail").mkdir(parents=True)
    (folder / "settings.env").write_text("SITE_URL=http://localhost\n")
    (folder / "secret-key").write_text("k" * 50)
    (folder / "mail/old.eml").touch()
    copy_migrated_sqlite(folder / "buttonmen.sqlite3")
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)

    site = serve(BUTTONMEN_DATA=folder, DATABASE_URL="", REDIS_URL="")
    assert "Button Men is at http://localhost\n" in site.output
    Visitor(site, "Ann")  # so that the database is open, and has a log
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}
    assert modes["buttonmen.sqlite3-wal"] == 0o600
    assert {name for name, mode in modes.items() if mode & 0o077} == set()

    second = refused(site.env, ROOT / "bin/serve", "--port", "0")
    assert second.startswith(f"Another server, or a restore, is using {folder}.")


def test_an_old_sqlite_is_named_before_it_is_used(monkeypatch, tmp_path, django_db_blocker):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    database = connection.settings_dict | {"NAME": tmp_path / "site", "OPTIONS": {}}
    monkeypatch.setattr(startup, "connection", DatabaseWrapper(database))
    with (
        django_db_blocker.unblock(),
        pytest.raises(SystemExit, match=r"needs SQLite 3\.35 or later, .* has 3\.34\.1"),
    ):
        startup.check_database()
