import pytest

from analysis.jobs import thinking as slices
from games.computer import thinking


@pytest.fixture
def here(monkeypatch):
    """Thinks in this process, a step to a slice, so that a test can shorten or break the work."""
    monkeypatch.setattr(slices, "SLICE", 0)
    monkeypatch.setattr(thinking, "think", lambda name, *arguments: slices.advance(*arguments))
