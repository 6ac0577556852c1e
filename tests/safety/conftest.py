import pytest

from api import pace
from tests.safety.world import build


@pytest.fixture(autouse=True)
def whole_allowances(monkeypatch):
    monkeypatch.setattr(pace, "_full_at", {})


@pytest.fixture
def world(db, settings, monkeypatch):
    settings.BUTTONMEN_PUSH_SERVICES = ["https://push.test"]  # nothing is sent there
    monkeypatch.setattr("games.computer.advice.PATIENCE", 0)
    return build()
