"""A game that one player makes for two others."""

import pytest

from accounts.models import Player
from accounts.safety.block_actions import block
from games.models import Game
from games.setup import challenge_checks
from tests.support.page_reading import words

SEATS = [["Bob", "Avis"], ["Cy", "Hammer"]]


@pytest.fixture
def game(anns, bob, cy):
    return anns.ok("createGame", playerInfoArray=SEATS, maxWins=1)["gameId"]


def test_it_starts_when_both_have_accepted(game, anns, bobs, cys, ann, bob, cy, signed_in):
    def page(player):
        return words(signed_in(player).get(f"/games/{game}/"))

    assert "Waiting for Bob and Cy" in page(ann)
    assert "Ann invites you to play Cy" in page(bob)
    assert "not playing" in anns.refusal("reactToNewGame", gameId=game, action="accept")
    bobs.ok("reactToNewGame", gameId=game, action="accept")
    assert "Waiting for Cy" in page(bob)
    assert "Ann invites you to play Bob" in page(cy)
    awaited = [each.ok("loadNewGames")["isAwaitingActionArray"] for each in (anns, bobs, cys)]
    assert awaited == [[], [0], [1]]
    cys.ok("reactToNewGame", gameId=game, action="accept")
    data = anns.load(game)
    assert (data["gameState"], data["currentPlayerIdx"]) == ("SPECIFY_DICE", False)
    assert data["creatorDataArray"]["creatorName"] == "Ann"
    assert "started" in anns.refusal("cancelOpenGame", gameId=game)


@pytest.mark.parametrize(
    ("name", "route", "headline"),
    [
        ("Bob", "leave", "Bob declined"),
        ("Cy", "decline", "Cy declined"),
        ("Ann", "withdraw", "Ann cancelled the game"),
    ],
)
def test_any_of_the_three_may_call_it_off(name, route, headline, game, bobs, ann, signed_in):
    bobs.ok("reactToNewGame", gameId=game, action="accept")
    player = signed_in(Player.objects.get(username=name))
    for _ in range(2):
        player.post(f"/games/{game}/{route}/")
    assert headline in words(signed_in(ann).get(f"/games/{game}/"))
    assert bobs.ok("loadCancelledGames")["opponentNameArray"] == ["Cy"]


def test_its_maker_may_reject_it_and_an_outsider_may_not(game, anns, make_player):
    outsider = type(anns)(make_player("Dee").username)
    assert "not playing" in outsider.refusal("reactToNewGame", gameId=game, action="reject")
    anns.ok("reactToNewGame", gameId=game, action="reject")
    assert anns.load(game)["gameState"] == "CANCELLED"


@pytest.mark.parametrize("pair", [("Bob", "Ann"), ("Ann", "Cy"), ("Cy", "Bob")])
def test_a_block_between_any_two_ends_it_and_refuses_another(pair, game, anns):
    block(*(Player.objects.get(username=name) for name in pair))
    assert anns.load(game)["gameState"] == "CANCELLED"
    assert "not taking challenges" in anns.refusal("createGame", playerInfoArray=SEATS, maxWins=1)


def test_the_makers_limits_hold(anns, bob, cy, monkeypatch):
    monkeypatch.setattr(challenge_checks, "MAX_CHALLENGES_TO_ONE_PLAYER", 1)
    Player.objects.update(challenges="accept")
    for _ in range(4):
        anns.ok("createGame", playerInfoArray=SEATS, maxWins=1)
    statuses = Game.objects.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["playing"] * 3 + ["forming"]
    assert "the limit" in anns.refusal("createGame", playerInfoArray=SEATS, maxWins=1)


def test_it_needs_two_players_and_a_person(anns, bob):
    refusals = {
        ("Bob", "nobody"): "two players",
        ("Bob", "BOB"): "both seats",
        ("Easy Computer", "Hard Computer"): "needs a person",
    }
    for names, reason in refusals.items():
        seats = [[name, "Avis"] for name in names]
        assert reason in anns.refusal("createGame", playerInfoArray=seats, maxWins=1)
