"""What our two database backends add to Django's."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from threading import current_thread

import psycopg
import pytest
from django.db import OperationalError, close_old_connections, connection, connections
from django.db.utils import ConnectionHandler

from accounts.models import Player
from infra import request_threads
from infra.database_outages import is_outage
from infra.internals.asgi_handler import ThreadedASGIHandler


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    """Makes connections to one SQLite file, which wait only briefly for each other."""
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0.05}
    database = {
        "ENGINE": "infra.internals.sqlite_backend",
        "NAME": tmp_path / "db",
        "OPTIONS": options,
    }
    with django_db_blocker.unblock():
        yield lambda: ConnectionHandler({"default": database})["default"]


def begin(database):
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    return database


@pytest.mark.parametrize("end", ["commit", "rollback", "close"])
def test_on_sqlite_a_transaction_keeps_its_turn_until_it_ends(connect, end):
    first = begin(connect())
    with pytest.raises(OperationalError, match="locked"):
        begin(connect())
    getattr(first, end)()
    begin(connect()).close()


def test_on_sqlite_a_transaction_that_cannot_begin_gives_up_its_turn(connect):
    outsider = connect()
    outsider.cursor().execute("BEGIN IMMEDIATE")  # as another process would, past the queue
    with pytest.raises(OperationalError, match="locked"):
        begin(connect())
    outsider.close()
    begin(connect()).close()


@pytest.mark.services
def test_no_request_is_given_a_connection_that_postgresql_has_closed(transactional_db, ann):
    def request():
        try:
            return Player.objects.count()
        finally:
            connection.close()

    connection.close()
    connection.pool.wait()
    with psycopg.connect(os.environ["DATABASE_URL"]) as server:
        ended = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        assert server.execute(ended, [connection.settings_dict["NAME"]]).rowcount >= 2
    assert [request() for _ in range(3)] == [1, 1, 1]


@pytest.mark.services
def test_a_kept_connection_lasts_until_postgresql_closes_it(transactional_db, monkeypatch):
    def request():
        close_old_connections()
        with connection.cursor() as cursor:
            [(backend,)] = cursor.execute("SELECT pg_backend_pid()")
        close_old_connections()
        return backend

    request()
    assert connection.connection is None
    monkeypatch.setattr(connections["default"], "keep_between_requests", True)
    first = request()
    assert connection.connection.info.backend_pid == first == request()
    with psycopg.connect(os.environ["DATABASE_URL"]) as server:
        server.execute("SELECT pg_terminate_backend(%s, 5000)", [first])
    assert request() != first


@pytest.mark.services
def test_a_login_that_postgresql_refuses_is_an_outage_that_says_why(transactional_db):
    """Without that, every request would wait out the pool, and blame it."""
    settings = connection.settings_dict | {"USER": "nobody_of_that_name"}
    stranger = type(connections["default"])(settings, "stranger")
    try:
        with pytest.raises(OperationalError, match="nobody_of_that_name") as refusal:
            stranger.ensure_connection()
    finally:
        stranger.close_pool()
    assert is_outage(refusal.value)


@pytest.mark.services
def test_the_handlers_core_threads_keep_their_connections_and_a_namesake_does_not(
    transactional_db, monkeypatch
):
    def request():
        Player.objects.count()
        close_old_connections()
        was_kept = connection.connection is not None
        connection.close()
        return current_thread().name, was_kept

    def request_as(name):
        current_thread().name = name
        return request()

    monkeypatch.setattr(request_threads, "OVERFLOW_DELAY", 60)
    name, was_kept = asyncio.run(ThreadedASGIHandler()._threads.run(request))
    assert was_kept
    with ThreadPoolExecutor(1) as other:
        assert other.submit(request_as, name).result() == (name, False)
