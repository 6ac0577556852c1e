import pytest

from accounts.models import Player
from community.forum import actions
from community.models.forum import Board
from tests.support.players import store_player


@pytest.fixture(autouse=True)
def _no_limits(settings):
    settings.BUTTONMEN_RATE_LIMITS = False


@pytest.fixture
def board(db):
    return Board.objects.get(name="General")


@pytest.fixture
def mod(db):
    Player.objects.filter(pk=store_player("Mod").pk).update(is_moderator=True)
    return Player.objects.get(username="Mod")


@pytest.fixture
def opening(ann, board):
    return actions.start_thread(ann, board, "Swing sizes", "Small or large?")


@pytest.fixture
def thread(opening):
    return opening.thread


@pytest.fixture
def url(thread):
    return thread.get_absolute_url()
