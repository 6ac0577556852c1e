"""The API reveals no secret choice, private game, team chat or workshop button to others."""

import re

from django.db import transaction

from games.catalogue.workshop import create_button
from tests.support.api_client import duel_with, sizes
from tests.support.games import duel
from tests.support.games_by_format import seated


def all_told(caller, game):
    paths = [f"/games/{game}{part}" for part in ("", "/log", "/moves", "/chat")]
    told = str([caller.get(path) for path in [*paths, "/games", "/open-games"]])
    return re.sub(r"'(\w+_at|seal|url|id)': [^,}]+", "", told)


def told_after(deed, callers):
    """And then as if it had not been done."""
    with transaction.atomic():
        game = deed()["id"]
        told = [all_told(caller, game) for caller in callers]
        transaction.set_rollback(True)
    return told


def test_others_are_told_the_same_whatever_size_was_chosen(anns, bobs, cys):
    game = duel(anns.player, bobs.player)

    def told(x):
        moves = f"/games/{game.pk}/moves"
        return told_after(lambda: anns.post(moves, sizes(1, 0, x), 201), [anns, bobs, cys])

    (own_small, *small), (own_large, *large) = told(4), told(20)
    assert small == large
    assert own_small != own_large
    assert game.seed not in own_small


def test_others_are_told_the_same_whatever_secret_button_was_chosen(anns, bobs, cys):
    def told(name):
        new = duel_with(None, (name, None), secret_buttons=True)
        return told_after(lambda: anns.post("/games", new, 201), [bobs, cys])

    assert told("Avis") == told("Hammer") == told("random")


def test_to_an_outsider_a_private_game_is_like_none(anns, bobs, cys):
    game = anns.post("/games", duel_with("Bob", private=True), 201)
    assert "/challenge/" in game["challenge_link"]
    assert bobs.get(f"/games/{game['id']}")["challenge_link"] is None
    bobs.post(f"/games/{game['id']}/join")
    bodies = {"moves": sizes(1, 0, 4), "chat": {"text": "Hello"}}
    for path, methods in anns.get("/openapi.json")["paths"].items():
        for method in methods if "/games/{id}" in path else []:
            body, path = bodies.get(path.split("/")[-1], ""), path.removeprefix("/api/v1")
            real, none = (
                cys.send(method.upper(), path.format(id=n), body) for n in (game["id"], 0)
            )
            assert (real.status_code, real.text) == (404, none.text)


def test_chat_reaches_only_those_it_was_said_to(anns, bobs, cys):
    chat = (
        f"/games/{seated([anns.player, cys.player, bobs.player, cys.player], 'tag-team').pk}/chat"
    )
    hello = anns.post(chat, {"text": "Hello", "after": 0})
    assert anns.post(chat, {"text": "Hello", "after": 0}) == hello
    plan = anns.post(chat, {"text": "Tag in", "to_team": True})
    assert (bobs.get(chat)["items"], cys.get(chat)["items"]) == ([hello, plan], [hello])
    assert bobs.get(f"{chat}?after={hello['number']}")["items"] == [plan]


def test_a_workshop_is_its_authors_own(anns, bobs):
    own = create_button(bobs.player, "Gadget", "(4) (6)")
    assert (bobs.ids("/buttons?set=workshop"), anns.ids("/buttons?name=gadget")) == ([own.pk], [])
    anns.get(f"/buttons/{own.pk}", 404)
    anns.post("/games", duel_with("Bob", (own.pk, None)), 422)
