"""A browser that becomes a guest as a real one does, with cookies and CSRF tokens."""

from uuid import uuid4

from django.test import Client

from accounts.models import Player
from buttonmen import Rules
from games.models import Game
from games.setup.actions import SeatRequest, create_game
from tests.support.games import button, fresh
from tests.support.players import PASSWORD


class Browser(Client):
    def __init__(self, **options):
        super().__init__(enforce_csrf_checks=True, **options)

    def send(self, path, follow=False, headers=None, **fields):
        """Post a form, as from a page that was loaded with this browser's cookies."""
        if "csrftoken" not in self.cookies:
            self.get("/accounts/password/reset/")  # which has a form for anybody
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"].value
        return self.post(path, fields, follow=follow, headers=headers)

    def play(self):
        """Press the front page's main button, and return the game."""
        return Game.objects.get(pk=self.send("/play/")["Location"].split("/")[2])

    def sign_up(self, name, **more):
        email = f"{name.lower()}@example.com"
        return self.send(
            "/accounts/signup/", username=name, email=email, password1=PASSWORD, **more
        )

    def sign_in(self, player, **more):
        return self.send("/accounts/login/", login=player.username, password=PASSWORD, **more)

    @property
    def player(self):
        return Player.objects.get(pk=self.session["_auth_user_id"])


def link_from(host, buttons=("Avis", "Hammer")):
    """Return a rated duel whose second seat is for whoever has its link."""
    places = [
        SeatRequest(host, button(buttons[0])),
        SeatRequest(None, buttons[1] and button(buttons[1])),
    ]
    return create_game(host, places, Rules(), uuid4().hex, by_link=True)


def accept_link(browser, host):
    """Have the browser accept a new link of the host's as a guest, and return the game."""
    game = link_from(host)
    assert browser.send(game.link, as_guest="yes")["Location"] == game.get_absolute_url()
    return fresh(game)
