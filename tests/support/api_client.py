"""A client for our own API (v1), built on Django's test client."""

import json
from uuid import uuid4

from django.test import Client

from api.v1.tokens.actions import make_token


class ApiClient:
    def __init__(self, player, scope="play"):
        self.player, self.secret = player, make_token(player, uuid4().hex, scope)
        self.headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def send(self, method, path, body=""):
        body = json.dumps(body) if isinstance(body, dict) else body
        return self.client.generic(method, f"/api/v1{path}", body, "application/json")

    def get(self, path, status=200):
        return _checked(self.send("GET", path), status)

    def post(self, path, body="", status=200):
        return _checked(self.send("POST", path, body), status)

    def ids(self, path):
        return [each["id"] for each in self.get(path)["items"]]


def _checked(reply, status):
    assert reply.status_code == status, reply.text
    return reply.json()


def duel_with(opponent, buttons=("Avis", "Hammer"), **more):
    """Return the request body with which Ann challenges this opponent."""
    seats = zip(("Ann", opponent), buttons, strict=True)
    return {"seats": [{"player": name, "buttons": [b] if b else []} for name, b in seats], **more}


def sizes(version, seat, x):
    """Return the request body of a move that sets the X swing size."""
    return {"version": version, "seat": seat, "action": {"type": "Choose", "swing": {"X": x}}}
