"""The protocol leaves out games whose dice Buttonweavers does not have."""

import random

import pytest

from api.responder.game_lookup import get_game, only_supported
from games.errors import Refused
from games.models import Button, Game
from tests.api.responder.bot import Bot
from tests.api.responder.client import start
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


def test_a_game_goes_on_after_its_button_gains_a_special_that_the_protocol_lacks(anns, bobs, cys):
    weasel = Button.objects.filter(name="Cheese Weasel")
    weasel.update(special="")
    game = start(anns, bobs, ("Cheese Weasel", "Avis"))
    weasel.update(special="cheese-weasel")

    def is_known_to(caller):
        return "Cheese Weasel" in [each["buttonName"] for each in caller.ok("loadButtonData")]

    assert (is_known_to(bobs), is_known_to(cys)) == (True, False)
    assert bobs.ok("loadButtonData", buttonName="Cheese Weasel")[0]["hasUnimplementedSkill"]
    assert bobs.ok("loadActiveGames")["gameIdArray"] == [game]
    assert Bot(random.Random(1)).play([anns, bobs], game)["gameState"] == "END_GAME"


def test_a_game_with_a_special_that_the_protocol_lacks_is_in_no_list(ann, bob):
    duel(ann, bob, ("Avis", "Cheese Weasel"))
    assert not only_supported(Game.objects.all())
