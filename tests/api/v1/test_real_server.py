"""The socket, and the bot in docs/, against a real server."""

import re
import sys
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from api.v1.turn_socket import MAX_SOCKETS
from tests.support.api_client import duel_with, sizes
from tests.support.http_visitor import Visitor, receive_json
from tests.support.processes import Process
from tests.support.server import ROOT, environment
from tests.support.waiting import wait_until


class Program:
    def __init__(self, site, name):
        self.owner = Visitor(site, name)
        self.secret = self.owner.make_token()
        self.headers = {"Authorization": f"Bearer {self.secret}"}
        self.http = httpx.Client(
            base_url=f"{site.url}/api/v1", headers=self.headers, trust_env=False
        )
        self.address = f"ws://127.0.0.1:{site.port}/api/v1/live"

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, body=None):
        return self.http.post(path, json=body).raise_for_status().json()

    def listen(self, **options):
        return connect(self.address, proxy=None, **{"additional_headers": self.headers} | options)


def test_the_socket_tells_its_own_player_when_to_act_until_the_token_is_revoked(serve):
    site = serve()
    ann, bob = Program(site, "Ann"), Program(site, "Bob")
    cookie = {"Cookie": f"sessionid={bob.owner.http.cookies['sessionid']}"}
    for refused in (
        {"origin": "http://stranger.test"},
        {"additional_headers": cookie, "origin": site.url},
        {"additional_headers": {"Authorization": "Bearer bm_wrong"}},
    ):
        with pytest.raises(InvalidStatus, match="403"), bob.listen(**refused):
            pass
    with bob.listen(origin=site.url) as talker:
        receive_json(talker)
        talker.send("Hello")
        with pytest.raises(ConnectionClosed, match="4400"):
            receive_json(talker)

    with ExitStack() as sockets:
        for _ in range(MAX_SOCKETS):
            receive_json(sockets.enter_context(ann.listen()))
        with pytest.raises(InvalidStatus, match="403"), ann.listen():
            pass

    first = ann.post("/games", duel_with("Bob"))["id"]
    with bob.listen() as socket:
        assert receive_json(socket) == {"challenges": [first], "turns": []}
        bob.post(f"/games/{first}/join")
        assert receive_json(socket) == {"challenges": [], "turns": [first]}
        ann.post(f"/games/{first}/moves", sizes(1, 0, 4))  # asks nothing new of Bob
        second = ann.post("/games", duel_with("Bob"))["id"]
        assert receive_json(socket) == {"challenges": [second], "turns": [first]}

        page = bob.owner.http.get("/accounts/tokens/").text
        bob.owner.send("/accounts/tokens/", revoke=re.search(r'"revoke" value="(\d+)', page)[1])
        with pytest.raises(ConnectionClosed, match="4401"):
            receive_json(socket)

    for body in (b" " * 2**21, iter([b" " * 2**16, b"{}"])):
        assert ann.http.post("/games", content=body).json()["code"] == "too_large"
    assert "Traceback" not in site.output
    assert "bm_" not in site.output


def test_the_bot_in_the_docs_accepts_challenges_and_plays_them_out(serve, tmp_path):
    site = serve()
    ann, robot = Program(site, "Ann"), Program(site, "Robot")
    env = environment(BUTTONMEN_TOKEN=robot.secret, PYTHONPATH=ROOT, no_proxy="127.0.0.1")
    bot = Process([sys.executable, ROOT / "docs/bot.py", site.url], env, tmp_path / "bot.log")
    duel = duel_with("Robot", ("Avis", None), rules={"wins_needed": [1, 1]})
    teams = {
        "seats": [{"player": "Ann", "buttons": ["Avis"]}, {"player": "Robot"}] * 2,
        "rules": {"format": "tag-team", "rounds": 1},
        "limits": {"set": "Soldiers"},
    }
    games = [ann.post("/games", duel)["id"]]  # one waits for it, and one comes while it runs
    bot.start()
    try:
        games.append(ann.post("/games", teams)["id"])
        wait_until(lambda: play_first_moves(ann), timeout=90, otherwise=lambda: bot.output)
    finally:
        bot.stop()
    assert [ann.get(f"/games/{id}")["ending"] for id in games] == ["played_out"] * 2
    assert [line for line in bot.output.splitlines() if '"stale"' not in line] == []


def play_first_moves(program):
    """Whether all its games are over."""
    games = program.get("/games")["items"]
    for path in (f"/games/{game['id']}/moves" for game in games if game["awaiting_you"]):
        for move in program.get(f"{path}?limit=1")["items"]:
            program.http.post(path, json=move)
    return all(game["ending"] for game in games)
