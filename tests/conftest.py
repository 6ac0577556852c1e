import math
import os

import pytest
from django.core.cache import cache

from accounts import current_club
from accounts.models import Club
from tests.support import quick_migrations
from tests.support.databases import commits

quick_migrations.install()

pytest_plugins = [
    "tests.support.restore_fixture",
    "tests.support.cpython_speedups",
    "tests.support.selection",
    "tests.support.server",
    "tests.support.migrated_database",
    "tests.support.initial_rows",
    "tests.support.smtp_server",
    "tests.support.players",
    "tests.support.mail_fixtures",
]


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a server."""
    return min(8, os.cpu_count() + 1)


@pytest.fixture(autouse=True)
def _empty_cache(request):
    """The cache's table has no model, so a test that commits leaves throttling counts behind."""
    if commits(request.node):
        request.getfixturevalue("transactional_db")
        cache.clear()


@pytest.fixture(autouse=True)
def _default_club(monkeypatch):
    """Forget an earlier test's club settings, and let no count of statements depend on the time."""
    monkeypatch.setattr(current_club, "_club", Club())
    monkeypatch.setattr(current_club, "_read_at", math.inf)
    monkeypatch.setattr(current_club, "MAX_AGE", math.inf)
