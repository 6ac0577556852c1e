import re

import pytest

from matchmaking.models import MatchRequest


class Seeker:
    """A signed-in player who uses the forms of the page at /find/."""

    def __init__(self, player, client):
        self.player, self.client = player, client

    def form(self, pace):
        """Return the fields that the page's button for this pace would post now."""
        page = self.client.get("/find/").text
        last_seen = re.search(rf'value="(\d+)">\s*<button id="find-{pace}"', page)[1]
        return {"pace": pace, "last_seen": last_seen}

    def ask(self, pace="live"):
        return self.client.post("/find/", self.form(pace), follow=True)

    def cancel(self, pace="live"):
        return self.client.post("/find/cancel/", {"pace": pace}, follow=True)

    @property
    def is_waiting(self):
        return MatchRequest.objects.standing().filter(player=self.player).exists()


@pytest.fixture
def seeker(signed_in):
    return lambda player: Seeker(player, signed_in(player))


@pytest.fixture
def anns(seeker, ann):
    return seeker(ann)


@pytest.fixture
def bobs(seeker, bob):
    return seeker(bob)


@pytest.fixture
def cys(seeker, cy):
    return seeker(cy)
