import pytest

from api import call_limit


@pytest.fixture(autouse=True)
def whole_allowances(monkeypatch):
    """Players' numbers are used again from test to test."""
    monkeypatch.setattr(call_limit, "_full_at", {})
