"""A request that gives up waiting for SQLite's write lock gets 503."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connection

from buttonmen_site.monitoring import health
from infra.internals.sqlite_backend.base import DatabaseWrapper


@pytest.mark.parametrize("holder", ["this process", "another process"])
def test_a_busy_database_is_no_error_of_ours(holder, tmp_path, monkeypatch, rf, django_db_blocker):
    options = {"timeout": 0.01, "transaction_mode": "IMMEDIATE"}
    database = connection.settings_dict | {"NAME": tmp_path / "site", "OPTIONS": options}
    with (
        django_db_blocker.unblock(),
        closing(DatabaseWrapper(database)) as first,
        closing(DatabaseWrapper(database)) as second,
        closing(sqlite3.connect(database["NAME"])) as outsider,
    ):
        monkeypatch.setattr("infra.database_outages.connection", second)
        first.ensure_connection()
        second.ensure_connection()
        if holder == "this process":
            first._start_transaction_under_autocommit()
        else:
            outsider.execute("BEGIN IMMEDIATE")
        response = None
        try:
            second._start_transaction_under_autocommit()
        except OperationalError:
            response = health.server_error(rf.post("/"))
    assert (response.status_code, response["Retry-After"]) == (503, "5")
