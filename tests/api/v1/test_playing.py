"""Creating, joining and playing games through /api/v1/."""

import random
from datetime import timedelta
from functools import partial
from itertools import count

import pytest
from django.utils import timezone

from accounts.safety.block_actions import block
from buttonmen import legal_actions, storage
from games.models import Game
from tests.support.api_client import ApiClient, duel_with, sizes
from tests.support.games import button, duel, fresh, lay_out, position, run_concurrently

MAX_MOVES = 2000  # so that a game which never ends fails its test

SMALL = "(4) (X)"
TABLES = {
    "duel": (["Ann", "Bob"], {"wins_needed": [1, 1]}),
    "tag-team": (["Ann", "Bob"] * 2, {"rounds": 1}),
    "fifth-wheel": (["Ann", "Bob", "Ann", "Bob", "Cy"], {"rounds": 1}),
    "royale": (["Ann", "Bob"], {}),
    "chaos": (["Ann", "Bob", "Cy"], {"regain": True}),
}


def stored(data):
    return {"format": 1, "data": data}


@pytest.mark.parametrize("format", TABLES)
def test_a_game_of_each_format_is_made_joined_and_played_out(anns, bobs, cys, format):
    names, rules = TABLES[format]
    collection = [button(SMALL).name, button("(6) (2)").pk][: 1 + (format == "royale")]
    new = {"seats": [{"player": name} for name in names], "rules": {"format": format, **rules}}
    game = anns.post("/games", new | {"buttons_each": len(collection)}, 201)
    Game.objects.update(seed="a seed for tests")
    path, luck = f"/games/{game['id']}", random.Random(0)
    callers = [{"Ann": anns, "Bob": bobs, "Cy": cys}[name] for name in names]
    for caller in dict.fromkeys(callers):
        game = caller.post(f"{path}/join", {"buttons": collection * callers.count(caller)})

    for _ in range(MAX_MOVES):
        if game["status"] != "playing":
            break
        seat = game["position"]["to_act"][0]
        moves = callers[seat].get(f"{path}/moves?seat={seat}")["items"]
        game = callers[seat].post(f"{path}/moves", luck.choice(moves), 201)

    row = Game.objects.get()
    assert (game["format"], game["ending"], game["seed"]) == (format, "played_out", row.seed)
    assert storage.load_position(stored(game["position"])) == position(row)
    events, page = [], {"more": True, "items": [{"version": 0}]}
    while page["more"]:
        page = cys.get(f"{path}/log?limit=5&after={page['items'][-1]['version']}")
        events += [event for entry in page["items"] for event in entry["events"]]
    played = [event for move in row.moves.order_by("version") for event in move.events]
    assert list(storage.load_events(stored(events))) == played


def test_legal_moves_are_paged_in_the_librarys_order_without_listing_them_all(anns, bob):
    game = duel(anns.player, bob, ("(R) (S) (U) (X) (Y) (Z)", "Hammer"))
    page = anns.get(f"/games/{game.pk}/moves?offset=3&limit=2")
    first = [each for each, _ in zip(legal_actions(position(game), 0), range(5), strict=False)]
    assert [storage.load_action(stored(each["action"])) for each in page["items"]] == first[3:]
    assert page["more"]
    anns.post(f"/games/{game.pk}/moves", page["items"][0], 201)
    assert anns.get(f"/games/{game.pk}/moves") == {"items": [], "more": False}


def test_a_page_that_is_too_slow_to_reach_is_refused(anns, bob, monkeypatch):
    monkeypatch.setattr("api.v1.endpoints.moves.thread_time", count(step=1 / 16).__next__)
    moves = f"/games/{duel(anns.player, bob).pk}/moves"
    assert len(anns.get(f"{moves}?limit=5")["items"]) == 5
    assert "beyond the first 8 " in anns.get(f"{moves}?limit=5&offset=5", 422)["message"]


def test_a_listed_move_with_fire_help_and_a_turbo_size_is_posted_back(anns, bob):
    moves = f"/games/{lay_out(anns.player, bob, '(X=8)!:3 F(6):4', '(6):5').pk}/moves"
    move = next(each for each in anns.get(moves)["items"] if "fire" in each["action"])
    assert (move["action"]["fire"], move["action"]["turbo"]) == ({"1": 2}, {"0": 4})
    anns.post(moves, move, 201)
    anns.post(moves, move, 200)


def test_a_repeated_move_acts_once_however_late_it_comes(anns, bobs):
    game = duel(anns.player, bobs.player)
    moves = f"/games/{game.pk}/moves"
    first = anns.post(moves, sizes(1, 0, 4), 201)
    assert anns.post(moves, sizes(1, 0, 4), 200) == first
    assert anns.post(moves, sizes(1, 0, 5), 409)["code"] == "stale"
    bobs.post(moves, sizes(1, 1, 4), 201)
    resign = {"version": 99, "seat": 0, "action": {"type": "Resign"}}
    assert anns.post(moves, resign, 201)["ending"] == "resigned"
    assert [anns.post(moves, each, 200)["version"] for each in (resign, sizes(1, 0, 4))] == [4, 4]


@pytest.mark.django_db(transaction=True)
def test_copies_at_the_same_instant_act_once(ann, bobs):
    callers = [ApiClient(ann) for _ in range(3)]

    def statuses(path, body):
        replies = run_concurrently(*(partial(each.send, "POST", path, body) for each in callers))
        return sorted(reply.status_code for reply in replies)

    recipes = [button("(4) (X)").name] * 2
    assert statuses("/games", duel_with("Bob", recipes, key="one")) == [200, 200, 201]
    game = Game.objects.get()
    bobs.post(f"/games/{game.pk}/join")
    assert statuses(f"/games/{game.pk}/moves", sizes(1, 0, 4)) == [200, 200, 201]
    assert fresh(game).version == 2


def test_challenges_are_listed_declined_withdrawn_and_joined(anns, bobs, cys):
    declined, withdrawn = (anns.post("/games", duel_with("bob"), 201)["id"] for _ in range(2))
    limits = {"set": "Soldiers", "skill": None, "tournament_legal": True, "originals": True}
    posted = anns.post("/games", duel_with(None, ("avis", None), limits=limits), 201)
    assert (posted["limits"], posted["move_seconds"]) == (limits, 3 * 86400)
    assert bobs.ids("/games?awaiting_you=true") == [withdrawn, declined]
    assert (anns.ids("/games?awaiting_you=true"), cys.ids("/open-games")) == ([], [posted["id"]])

    for deed in ("join", "decline", "withdraw"):
        cys.post(f"/games/{declined}/{deed}", status=403)
    assert bobs.post(f"/games/{declined}/decline")["ending"] == "declined"
    assert anns.post(f"/games/{withdrawn}/withdraw")["ending"] == "withdrawn"
    join = f"/games/{posted['id']}/join"
    assert "Soldiers only" in cys.post(join, {"buttons": [button(SMALL).pk]}, 409)["message"]
    assert cys.post(join, {"buttons": ["random"]})["seats"][1]["buttons"][0]["set"] == "Soldiers"
    assert anns.ids("/games?status=playing") == [posted["id"]]


def test_a_block_holds(anns, bob):
    block(bob, anns.player)
    assert anns.post("/games", duel_with("Bob"), 409)["message"] == "Bob is not taking challenges."


def test_a_game_with_the_computer_starts_at_once(anns):
    game = anns.post("/games", duel_with("Easy Computer", ("Avis", None)), 201)
    assert (game["status"], game["rated"]) == ("playing", False)
    assert game["seats"][1]["player"]["computer"]


def test_a_late_opponent_is_claimed_against(anns, bob):
    game = duel(anns.player, bob, move_time=timedelta(days=1))
    assert not anns.post(f"/games/{game.pk}/moves", sizes(1, 0, 4), 201)["may_claim"]
    game.seats.filter(number=1).update(deadline=timezone.now())
    assert anns.get(f"/games/{game.pk}")["may_claim"]
    assert anns.post(f"/games/{game.pk}/claim")["ending"] == "timed_out"
