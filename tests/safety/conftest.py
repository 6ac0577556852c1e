"""Fixtures of the safety tests: the sample site, and unspent rate limits."""

import pytest

from api import call_limit
from tests.safety.sample_site import build


@pytest.fixture(autouse=True)
def reset_call_limit():
    call_limit.reset()


@pytest.fixture
def world(db, settings, monkeypatch):
    settings.BUTTONMEN_PUSH_SERVICES = ["https://push.test"]  # nothing is sent there
    monkeypatch.setattr("games.computer.advice.WAIT_TIMEOUT", 0)
    return build()
