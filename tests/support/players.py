"""Fixtures for tests of the site: players, and games between them."""

import pytest
from django.test import Client

PASSWORD = "brass knuckles 1955"


@pytest.fixture
def make_player(db):
    from accounts.actions import create_player

    return lambda name, **more: create_player(name, f"{name.lower()}@example.com", PASSWORD, **more)


@pytest.fixture
def ann(make_player):
    return make_player("Ann")


@pytest.fixture
def bob(make_player):
    return make_player("Bob")


@pytest.fixture
def cy(make_player):
    return make_player("Cy")


@pytest.fixture
def signed_in():
    """Each call is a new login, as from another browser."""

    def sign_in(player):
        client = Client()
        client.force_login(player)
        return client

    return sign_in


def give_password(client):
    """Confirm who is signed in, as is asked before a new address or a token."""
    assert client.post("/accounts/reauthenticate/", {"password": PASSWORD}).status_code == 302
    return client
