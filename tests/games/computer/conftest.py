import pytest

from accounts.models import Player


@pytest.fixture
def easy(db):
    return Player.objects.computer("easy")
