"""A browser that becomes a guest as a real one does, with cookies and CSRF tokens."""

from django.test import Client

from accounts.models import Player
from games.models import Game
from tests.support.players import PASSWORD


class Browser(Client):
    def __init__(self, **options):
        super().__init__(enforce_csrf_checks=True, **options)

    def send(self, path, follow=False, headers=None, **fields):
        """Post a form, as from a page that was loaded with this browser's cookies."""
        if "csrftoken" not in self.cookies:
            self.get("/accounts/login/")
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
