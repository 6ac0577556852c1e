"""A tournament's live updates, over a real WebSocket to a real server."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.http_visitor import Visitor, receive_json

EVENT = "/tournaments/1/"
PLAN = {
    "name": "The Cup",
    "format": "swiss",
    "capacity": 3,
    "start": "when_full",
    "seeding": "random",
    "wins_needed": 1,
    "move_time": 24 * 60,
    "buttons": "random",
    "plays_too": "on",
}


def test_a_visitor_hears_of_each_change_without_asking_be_it_a_players_or_the_sweeps(serve):
    site = serve()
    ann, bob, cy = (Visitor(site, name) for name in ("Ann", "Bob", "Cy"))
    fan = Visitor(site)
    ann.send("/tournaments/new/", **PLAN)

    def shown():
        return {"stamp": re.search(r'data-stamp="(.*?)"', fan.http.get(EVENT).text)[1]}

    with fan.listen(f"/live{EVENT}") as socket:
        assert (first := receive_json(socket)) == shown()
        bob.send(f"{EVENT}enter/")
        assert receive_json(socket) == shown() != first
        cy.send(f"{EVENT}enter/")
        assert (
            receive_json(socket) != receive_json(socket) == shown()
        )  # the pairing, and then its game
        assert "In play" in fan.http.get(EVENT).text
    with pytest.raises(InvalidStatus), fan.listen("/live/tournaments/2/"):
        pass
