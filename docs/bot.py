"""Accepts every challenge, and plays it: BUTTONMEN_TOKEN=... python bot.py https://the.site"""

import os
import random
import sys

import requests
from websockets.sync.client import connect

from buttonmen import random_action, storage

API = sys.argv[1].rstrip("/") + "/api/v1"
HEADERS = {"Authorization": f"Bearer {os.environ['BUTTONMEN_TOKEN']}"}


def call(method, path, body=None):
    reply = requests.request(method, API + path, json=body, headers=HEADERS, timeout=30)
    if not reply.ok:  # whatever is left undone, the socket will bring up again
        print(path, reply.status_code, reply.text, flush=True)
    return reply.json() if reply.ok else None


def accept(game):
    buttons = ["random"] * len(game["your_seats"])
    if not call("POST", f"/games/{game['id']}/join", {"buttons": buttons}):
        call("POST", f"/games/{game['id']}/decline")


def play(game):
    seat = game["awaiting_you"][0]
    position = storage.load_position({"format": 1, "data": game["position"]})
    action = random_action(position, seat, random.Random())  # your cleverness goes here
    move = {"version": game["version"], "seat": seat, "action": storage.dump(action)["data"]}
    call("POST", f"/games/{game['id']}/moves", move)


with connect(API.replace("http", "ws", 1) + "/live", additional_headers=HEADERS) as socket:
    for _ in socket:  # messages queue up while we play, so ask what is waiting now
        if waiting := call("GET", "/games?awaiting_you=true"):
            for game in (each for each in waiting["items"] if each["awaiting_you"]):
                (accept if game["status"] == "forming" else play)(game)
