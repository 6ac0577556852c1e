"""A user of a running site with no browser: plain HTTP and a real WebSocket."""

import json
import re
import ssl

import httpx
from websockets.sync.client import connect

from tests.support.players import PASSWORD

_DEFAULT_TLS = ssl.create_default_context()  # loading the certificates is slow, so do it once


class Visitor:
    def __init__(self, site, name=None, tls=None):
        self.url, self.tls = site.url, tls
        self.http = httpx.Client(
            base_url=site.url, follow_redirects=True, trust_env=False, verify=tls or _DEFAULT_TLS
        )
        if name:
            fields = {"username": name, "email": f"{name.lower()}@example.com"}
            self.send("/accounts/signup/", password1=PASSWORD, password2=PASSWORD, **fields)

    def send(self, path, /, **fields):
        """Post a form with a CSRF token, and return the response."""
        if "csrftoken" not in self.http.cookies:
            self.http.get("/accounts/login/")
        token = {"csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        return self.http.post(
            path, data=fields | token, headers={"Origin": self.url}
        ).raise_for_status()

    def make_token(self):
        """Return the secret of a new token that may play."""
        self.send("/accounts/reauthenticate/", password=PASSWORD)
        page = self.send("/accounts/tokens/", name="Bot", scope="play").text
        return re.search(r"bm_[\w-]{43}", page)[0]

    def challenge(self, opponent, wins=3, button="Avis"):
        """Create a game of Avis against Hammer, and return its path."""
        page = self.http.get("/games/new/").text
        token = re.search(r'name="token" value="(.*?)"', page)[1]
        fields = {"button_text": button, "opponent_button_text": "Hammer"}
        fields |= {"wins_needed": wins, "token": token}
        return self.send("/games/new/", opponent=opponent, **fields).url.path

    def listen(self, path):
        """Open a WebSocket with this visitor's cookies."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = self.url.replace("http", "ws", 1) + path
        login = {"Cookie": cookies}
        return connect(address, origin=self.url, additional_headers=login, ssl=self.tls, proxy=None)


def receive_json(socket):
    return json.loads(socket.recv(timeout=10))
