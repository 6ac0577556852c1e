"""The drill's checks as a user: signing in, live updates, mail and health, under the load."""

import json
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime

from websockets.exceptions import WebSocketException

from buttonmen import Choose, storage
from tests.drill.background_load import WAIT_TIMEOUT, ApiGame
from tests.support.http_visitor import Visitor
from tests.support.players import PASSWORD
from tests.support.waiting import wait_until

NAMES = ["Ann", "Bob", "Cy"]
RESPONSE_TIMEOUT = 15  # seconds. It takes about one, but the machine may be very busy.


class OpenPage:
    """A game page's socket. Like a page, it connects again only if it is closed."""

    def __init__(self, visitor, table):
        self.visitor, self.path = visitor, f"/live{table.path}/"
        self.socket, self.told, self._open = None, 0, ExitStack()
        self.listen(0)

    def listen(self, seconds):
        try:
            if self.socket is None:
                self.socket = self._open.enter_context(self.visitor.listen(self.path))
                self.socket.recv(timeout=RESPONSE_TIMEOUT)  # the greeting, which is no live update
            with suppress(TimeoutError):
                while True:
                    self.told = int(json.loads(self.socket.recv(timeout=seconds)).get("stamp", 0))
                    seconds = 0
        except (OSError, WebSocketException):
            self.close()
            time.sleep(seconds)

    def close(self):
        self._open.close()
        self.socket = None


class UserChecks:
    """Ann, Bob and Cy, who each try one thing at a time and assert that it works."""

    def __init__(self, site, api):
        self.site, self.api = site, api
        self.bob = self._sign_in("Bob", site.webs[-1])
        self.pages = []
        self._sit_down()

    def close(self):
        while self.pages:
            self.pages.pop().close()

    def open_page(self):
        self.pages.append(OpenPage(self.bob, self.table))

    def sign_in_and_move(self):
        """Sign in and move through the site's forms, and return the seconds that it took."""
        table = ApiGame(self.api, NAMES[:2])
        began = time.monotonic()
        ann = self._sign_in("Ann", self.site.webs[0])
        fields = {"seat": 0, "version": table.game["version"], "move": "choose", "swing-X": 9}
        ann.send(f"{table.path}/", **fields)
        self.api.acknowledged.append((table.id, 0, storage.dump(Choose({"X": 9}))["data"]))
        assert table.look(0)["version"] > fields["version"], "The form made no move."
        return time.monotonic() - began

    def see_live_updates(self):
        """Check that moves sent to one web server reach pages that are open at the other."""
        give_up_at = time.monotonic() + WAIT_TIMEOUT
        before = self.table.look(0)["version"]
        while deaf := [page for page in self.pages if page.told <= before]:
            assert time.monotonic() < give_up_at, "Live updates have not come back."
            if self.table.is_over:
                self._sit_down()
                return self.see_live_updates()
            self.table.move(self.site.webs[0])
            for page in deaf:
                page.listen(3)
        return None

    def challenge(self):
        """Challenge Cy, who never answers and so is due a mail."""
        self.link = f"{self.site.address}/games/{self.api.challenge('Ann', 'Cy')}/"

    def see_mail(self):
        """Wait for the mail about the last challenge.

        It may come twice, but with one Message-ID.
        """
        keys = wait_until(
            lambda: {each.key for each in self.site.mailbox.letters() if self.link in each.links},
            timeout=WAIT_TIMEOUT,
            otherwise=lambda: f"No mail came about {self.link}.",
        )
        assert len(keys) == 1, f"There were {len(keys)} different mails about {self.link}."

    @contextmanager
    def clocks_standing_still(self, seconds):
        """Check that an outage in the block moves a deadline by at least this many seconds."""
        before = self._deadline()
        yield
        wait_until(
            lambda: (self._deadline() - before).total_seconds() >= seconds,
            timeout=WAIT_TIMEOUT,
            otherwise=lambda: "The clock did not get its time back.",
        )

    def assert_unavailable(self):
        """Check that pages, both APIs and /health give 503. Return the slowest, in seconds."""
        web = self.site.webs[-1]
        login = {"type": "login", "username": "Ann", "password": PASSWORD}
        replies = [
            self.bob.http.get("/"),
            self.bob.http.get(f"{self.table.path}/"),
            self.api.send(web, "Ann", self.table.path),
            self.api.http.post(f"{web.url}/api/responder", json=login),
            self.api.http.get(f"{web.url}/health"),
        ]
        for reply in replies:
            assert reply.status_code == 503, f"{reply.url} gave {reply.status_code}."
            assert "database" in reply.text, f"{reply.url} did not say why."
        slowest = max(reply.elapsed.total_seconds() for reply in replies)
        assert slowest < RESPONSE_TIMEOUT, f"A refusal took {slowest:.0f} seconds."
        return slowest

    def wait_for_health(self, *problems):
        """Wait until the health check reports exactly these problems."""

        def reported():
            return self.api.http.get(f"{self.site.webs[-1].url}/health/all").json()["problems"]

        wait_until(
            lambda: reported() == list(problems) or time.sleep(1),
            timeout=WAIT_TIMEOUT,
            otherwise=lambda: f"The health check reports {reported()}, and not {problems}.",
        )

    def _sit_down(self):
        self.close()
        self.table = ApiGame(self.api, NAMES[:2], wins=5)
        self.open_page()

    def _sign_in(self, name, web):
        visitor = Visitor(web)
        visitor.http.timeout = WAIT_TIMEOUT
        visitor.send("/accounts/login/", login=name, password=PASSWORD)
        assert "sessionid" in visitor.http.cookies, f"{name} could not sign in."
        return visitor

    def _deadline(self):
        deadlines = (seat["deadline"] for seat in self.table.look(0)["seats"])
        return datetime.fromisoformat(min(filter(None, deadlines)))
