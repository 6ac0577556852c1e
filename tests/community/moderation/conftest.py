"""A moderator, an administrator, and something of Bob's to report."""

import pytest

from community.forum.actions import start_thread
from community.models.forum import Board
from tests.support.moderation import appointed
from tests.support.players import store_player


@pytest.fixture
def boss(db):
    player = store_player("Boss")
    player.is_staff = player.is_superuser = True
    player.save()
    return player


@pytest.fixture
def mod(db):
    return appointed("Mod")


@pytest.fixture
def desk(mod, signed_in):
    """The moderator's browser."""
    return signed_in(mod)


@pytest.fixture
def board(db):
    return Board.objects.create(name="A board for tests")


@pytest.fixture
def rude(bob, board):
    return start_thread(bob, board, "About Ann", "You <b>stink</b>")
