"""Fixtures for the tests of analysis jobs."""

import pytest

from analysis.worker import child_process as slices
from infra.jobs import thinking_queue


@pytest.fixture
def here(monkeypatch):
    """Run jobs in this process, one step per slice, so that a test can shorten or break them."""
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    monkeypatch.setattr(
        thinking_queue, "run_in_child", lambda name, *arguments: slices.compute_slice(*arguments)
    )
