from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.support.puzzles import ordinary_puzzles


@pytest.fixture(autouse=True)
def set_clock(db, monkeypatch):
    """Start at noon UTC on 10 March, and return a function that sets another day and time."""

    def set_to(day, hour=12, minute=0, month=3, year=2031):
        now = datetime(year, month, day, hour, minute, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)

    set_to(10)
    return set_to


@pytest.fixture
def puzzle(set_clock):
    return ordinary_puzzles()[0]


@pytest.fixture
def anns(ann, signed_in, settings):
    settings.SESSION_COOKIE_AGE = 10**8
    return signed_in(ann)
