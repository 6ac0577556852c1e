"""A caller of the protocol, which sends what existing clients send."""

import json

from django.test import Client

from tests.support.players import PASSWORD

ADDRESS = "/api/responder"
FORM = "application/x-www-form-urlencoded"


class Caller:
    def __init__(self, name=None):
        self.name, self.http = name, Client(enforce_csrf_checks=True)
        if name:
            self.ok("login", username=name, password=PASSWORD)

    def send(self, body, **headers):
        response = self.http.post(ADDRESS, body, content_type=FORM, headers=headers)
        reply = response.json()
        assert (response.status_code, set(reply)) == (200, {"data", "message", "status"})
        assert reply["status"] == ("ok" if reply["data"] else "failed")
        assert "internal error" not in (reply["message"] or "").lower()
        return reply

    def call(self, call, **arguments):
        return self.send(json.dumps({"type": call, **arguments}))

    def ok(self, call, **arguments):
        reply = self.call(call, **arguments)
        assert reply["data"], (call, arguments, reply["message"])
        return reply["data"]

    def refusal(self, call, **arguments):
        reply = self.call(call, **arguments)
        assert not reply["data"], reply
        return reply["message"]

    def load(self, game):
        return self.ok("loadGameData", game=game, logEntryLimit=10)

    def challenge(self, opponent, buttons=("Avis", "Hammer"), wins=1, **more):
        seats = [[self.name, buttons[0]], [opponent, buttons[1]]]
        return self.ok("createGame", playerInfoArray=seats, maxWins=wins, **more)["gameId"]


def start(host, invitee, *args, **more):
    game = host.challenge(invitee.name, *args, **more)
    invitee.ok("reactToNewGame", gameId=game, action="accept")
    return game


def stamp(data):
    return {"game": data["gameId"], **{key: data[key] for key in ("roundNumber", "timestamp")}}


def turn(data, kind, attackers=(), targets=()):
    """The arguments of submitTurn, with every die listed and booleans as strings."""
    own = data["currentPlayerIdx"]
    status = {
        f"playerIdx_{seat}_dieIdx_{place}": str(place in picked).lower()
        for seat, picked in [(own, attackers), (1 - own, targets)]
        for place in range(len(data["playerDataArray"][seat]["activeDieArray"]))
    }
    sides = {"attackerIdx": own, "defenderIdx": 1 - own}
    return stamp(data) | sides | {"attackType": kind, "dieSelectStatus": status}
