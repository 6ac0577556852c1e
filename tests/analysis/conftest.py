import pytest

from analysis.worker import child_process as slices
from infra.jobs import thinking_queue


@pytest.fixture
def here(monkeypatch):
    """Thinks in this process, a step to a slice, so that a test can shorten or break the work."""
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    monkeypatch.setattr(
        thinking_queue, "run_in_child", lambda name, *arguments: slices.compute_slice(*arguments)
    )
