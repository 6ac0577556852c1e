import pytest

from tests.support.calling import Caller


@pytest.fixture
def anns(ann):
    return Caller(ann)


@pytest.fixture
def bobs(bob):
    return Caller(bob)


@pytest.fixture
def cys(cy):
    return Caller(cy)
