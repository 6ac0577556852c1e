"""An API client for each test player."""

import pytest

from tests.support.api_client import ApiClient


@pytest.fixture
def anns(ann):
    return ApiClient(ann)


@pytest.fixture
def bobs(bob):
    return ApiClient(bob)


@pytest.fixture
def cys(cy):
    return ApiClient(cy)
