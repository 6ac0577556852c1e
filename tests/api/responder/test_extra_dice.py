"""The protocol leaves out games whose dice Buttonweavers does not have."""

import pytest

from api.responder.game_lookup import get_game, only_supported
from games.errors import Refused
from games.models import Game
from tests.support.games import duel


def test_every_extra_code_and_a_long_twin_is_left_out_and_nothing_else(ann, bob):
    plain = duel(ann, bob, ("#%(X)& ^(4)", "(X,X) (4,4) B(T)"))
    extras = ["-(X)", "|(X)", "A(X)", "a(Y)", "@(X)", "x(X)", "X(Y)", "(X,X,1)"]
    games = [duel(ann, bob, (recipe, "(X)")) for recipe in extras]
    assert list(only_supported(Game.objects.all())) == [plain]
    assert get_game(plain.pk, ann) == plain
    for game in games:
        with pytest.raises(Refused):
            get_game(game.pk, ann)
