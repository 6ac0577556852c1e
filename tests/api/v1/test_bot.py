"""What the bot in docs/ asks of a site. `test_real_server.py` has it play on a real one."""

import json
import runpy
from contextlib import nullcontext

from tests.support.api_client import duel_with
from tests.support.server import ROOT


def test_a_message_that_has_queued_up_costs_one_call(anns, bobs, monkeypatch):
    games = [anns.post("/games", duel_with("Bob"), 201)["id"] for _ in range(4)]
    queued = [json.dumps({"challenges": games, "turns": []})] * 6
    methods = []

    def request(method, url, json, **_):
        methods.append(method)
        reply = bobs.send(method, url.removeprefix("/api/v1"), json or "")
        reply.ok = reply.status_code < 400
        return reply

    monkeypatch.setattr("requests.request", request)
    monkeypatch.setattr("websockets.sync.client.connect", lambda *_, **__: nullcontext(queued))
    monkeypatch.setattr("sys.argv", ["bot.py", ""])
    monkeypatch.setenv("BUTTONMEN_TOKEN", bobs.secret)
    runpy.run_path(ROOT / "docs/bot.py")
    assert bobs.ids("/games?awaiting_you=true") == []
    assert (methods.count("GET"), methods.count("POST")) == (len(queued), 2 * len(games))
