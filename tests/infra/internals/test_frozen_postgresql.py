"""A PostgreSQL that keeps its connections open and says nothing. The drill times this."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import urlsplit

import pytest
from django.db import OperationalError, connections

from infra.database_outages import is_outage
from infra.internals.postgresql_backend import base, server_probe
from tests.support.own_services import Postgres, running

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def postgres():
    with running(Postgres, fsync="off") as server:
        yield server


@pytest.fixture
def ask(postgres, django_db_blocker, monkeypatch):
    """Runs a query on that server as a request would, in a thread that keeps its connection."""
    monkeypatch.setattr(base, "PROBE_AFTER_SECONDS", 0.1)
    monkeypatch.setattr(base, "_is_down", Event())
    monkeypatch.setattr(server_probe, "_latest_probe", None)
    address = {"HOST": "127.0.0.1", "PORT": urlsplit(postgres.url).port}
    login = {"NAME": "postgres", "USER": "postgres", "PASSWORD": ""}
    database = base.DatabaseWrapper(connections["default"].settings_dict | address | login, "own")
    database.inc_thread_sharing()

    def query(sql):
        try:
            with database.cursor() as cursor:
                return cursor.execute(sql).fetchone()[0]
        except OperationalError:
            database.close()
            raise

    with django_db_blocker.unblock(), ThreadPoolExecutor(1) as thread:
        yield lambda sql: thread.submit(query, sql).result(timeout=60)
        database.close()
        database.close_pool()


def test_queries_fail_as_an_outage_until_it_thaws(postgres, ask, monkeypatch):
    assert ask("SELECT 1") == 1
    with postgres.frozen(), monkeypatch.context() as patch:
        patch.setattr(server_probe, "PROBE_TIMEOUT", 0.1)
        for reason in ("stopped answering", "not accepting"):
            with pytest.raises(OperationalError, match=reason) as failure:
                ask("SELECT 2")
            assert is_outage(failure.value)
    server_probe._latest_probe.join()
    assert ask("SELECT 3") == 3


def test_a_long_query_is_not_cut_off(ask):
    assert ask("SELECT 1 FROM pg_sleep(1)") == 1
    assert server_probe._latest_probe, "It was never long enough to be doubted."


def test_a_long_query_is_not_cut_off_by_a_server_that_refuses_newcomers(ask):
    ask("SELECT 1")
    allow = "UPDATE pg_authid SET rolcanlogin = {} WHERE rolname = 'postgres' RETURNING 1"
    ask(allow.format("false"))
    try:
        assert ask("SELECT 1 FROM pg_sleep(1)") == 1
    finally:
        ask(allow.format("true"))
