"""Fixtures that create players and sign them in."""

import pytest
from django.test import Client

PASSWORD = "brass knuckles 1955"


@pytest.fixture
def make_player(db):
    from accounts.actions import create_player

    return lambda name, **more: create_player(name, f"{name.lower()}@example.com", PASSWORD, **more)


def store_player(name):
    """Store what `make_player` would, without the checks that an empty site always passes."""
    from allauth.account.models import EmailAddress

    from accounts.models import Player

    player = Player(username=name, email=f"{name.lower()}@example.com", email_confirmed=True)
    player.set_password(PASSWORD)
    player.save()
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=True)
    return player


@pytest.fixture
def ann(db):
    return store_player("Ann")


@pytest.fixture
def bob(db):
    return store_player("Bob")


@pytest.fixture
def cy(db):
    return store_player("Cy")


def make_guest():
    from accounts.models import Player

    return Player.objects.create(username="Guest 123456", is_guest=True, password="!")


@pytest.fixture
def guest(db):
    return make_guest()


@pytest.fixture
def signed_in():
    """Return a function that gives a new client, as of another browser, signed in as a player."""

    def sign_in(player):
        client = Client()
        client.force_login(player)
        return client

    return sign_in


def give_password(client):
    """Reauthenticate the client, as the site asks before a new address or token. Return it."""
    assert client.post("/accounts/reauthenticate/", {"password": PASSWORD}).status_code == 302
    return client
