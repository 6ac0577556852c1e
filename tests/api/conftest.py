"""Fixtures for the tests of both APIs."""

import pytest

from api import call_limit


@pytest.fixture(autouse=True)
def reset_call_limit():
    """Players' numbers are used again from test to test."""
    call_limit.reset()
