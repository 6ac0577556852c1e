"""A logged-in protocol client for each test player."""

import pytest

from tests.api.responder.client import Caller


@pytest.fixture
def anns(ann):
    return Caller("Ann")


@pytest.fixture
def bobs(bob):
    return Caller("Bob")


@pytest.fixture
def cys(cy):
    return Caller("Cy")
