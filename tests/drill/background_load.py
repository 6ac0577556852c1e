"""The drill's load: pairs of players who move through the API, recording each acknowledged move."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Condition, Event
from uuid import uuid4

import httpx

from buttonmen import random_action, storage

WAIT_TIMEOUT = 180  # seconds, for anything that should happen. Only a failure waits so long.


class RetryingApiClient:
    """An API client that repeats a request after a failure, as the API's manual advises."""

    def __init__(self, webs, tokens):
        self.webs, self.tokens = webs, tokens
        self.http = httpx.Client(trust_env=False, timeout=WAIT_TIMEOUT)
        self.acknowledged = []  # game, seat and action
        self.found_made = 0  # moves whose first reply was lost
        self.closing = Event()

    def call(self, name, path, body=None, *, web=None, expect=(200, 201)):
        give_up_at = time.monotonic() + WAIT_TIMEOUT
        while time.monotonic() < give_up_at and not self.closing.is_set():
            try:
                reply = self.send(web or random.choice(self.webs), name, path, body)
            except httpx.TransportError:
                reply = None
            if reply is not None and reply.status_code != 503:
                assert reply.status_code in expect, f"{path}: {reply.status_code} {reply.text}"
                return reply
            time.sleep(0.25)
        raise TimeoutError(f"No answer to {path}.")

    def send(self, web, name, path, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[name]}"}
        method = "GET" if body is None else "POST"
        return self.http.request(method, f"{web.url}/api/v1{path}", json=body, headers=headers)

    def challenge(self, host, invitee, wins=1):
        """Create a duel, and return its ID."""
        seats = [{"player": host, "buttons": ["Avis"]}, {"player": invitee, "buttons": ["Hammer"]}]
        terms = {"seats": seats, "rules": {"wins_needed": [wins, wins]}, "key": uuid4().hex}
        return self.call(host, "/games", terms).json()["id"]


class ApiGame:
    """A new duel between two players, played through the API."""

    def __init__(self, api, names, wins=1):
        self.api, self.names, self.luck = api, names, random.Random()
        self.id = api.challenge(*names, wins)
        self.path = f"/games/{self.id}"
        api.call(names[1], f"{self.path}/join", {}, expect=(200, 409))  # a repeat is refused
        self.look(0)

    @property
    def is_over(self):
        return self.game["status"] == "finished"

    def look(self, seat):
        """Fetch and return the game as this seat's player sees it."""
        self.game = self.api.call(self.names[seat], self.path).json()
        return self.game

    def move(self, web=None):
        if not self.game["awaiting_you"]:
            self.look(1 - self.game["your_seats"][0])
        [seat] = self.game["awaiting_you"]
        position = storage.load_position({"format": 1, "data": self.game["position"]})
        action = storage.dump(random_action(position, seat, self.luck))["data"]
        move = {"version": self.game["version"], "seat": seat, "action": action}
        reply = self.api.call(self.names[seat], f"{self.path}/moves", move, web=web)
        self.api.acknowledged.append((self.id, seat, action))
        self.api.found_made += reply.status_code == 200
        self.game = reply.json()


class BackgroundLoad:
    """Pairs who play at full speed, but only as many moves as asked, however slow the machine."""

    def __init__(self, api, pairs):
        self.api, self.pairs = api, pairs
        self.moves = self.finished = self._allowed = 0
        self._changed, self._is_leaving = Condition(), False

    @contextmanager
    def seated(self):
        """Run a thread for each pair during the block."""
        with ThreadPoolExecutor(len(self.pairs)) as threads:
            self._playing = [threads.submit(self._keep_playing, pair) for pair in self.pairs]
            try:
                yield self
            except BaseException:
                self.api.closing.set()
                raise
            finally:
                with self._changed:
                    self._is_leaving = True
                    self._changed.notify_all()
        for pair in self._playing:
            pair.result()

    def play(self, moves):
        """Wait for this many moves, and allow as many again, so that the next step has load."""
        with self._changed:
            goal, self._allowed = self.moves + moves, 2 * moves
            self._changed.notify_all()
            give_up_at = time.monotonic() + WAIT_TIMEOUT
            while not self._changed.wait_for(lambda: self.moves >= goal, timeout=1):
                assert time.monotonic() < give_up_at, "Play has stopped."
                for pair in self._playing:
                    if pair.done():
                        pair.result()

    def _keep_playing(self, names):
        """Play game after game, leaving every other half played so that somebody is due a mail."""
        for number in count():
            table = ApiGame(self.api, names)
            for _ in range(random.randint(1, 5)) if number % 2 else count():
                if not self._may_move():
                    return
                table.move()
                with self._changed:
                    self.moves += 1
                    self.finished += table.is_over
                    self._changed.notify_all()
                if table.is_over:
                    break

    def _may_move(self):
        with self._changed:
            self._changed.wait_for(lambda: self._allowed > 0 or self._is_leaving)
            self._allowed -= 1
            return not self._is_leaving
