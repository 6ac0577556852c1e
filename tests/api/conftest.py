import pytest

from api import pace


@pytest.fixture(autouse=True)
def whole_allowances(monkeypatch):
    """Players' numbers are used again from test to test."""
    monkeypatch.setattr(pace, "_full_at", {})
