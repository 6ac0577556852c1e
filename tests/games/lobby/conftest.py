import pytest

from tests.support.games import text


@pytest.fixture
def send(signed_in):
    def post(player, game, how="join", **fields):
        if how == "join":
            fields = dict.fromkeys(["button", "button_2", "button_3"], "random") | fields
        return text(signed_in(player).post(f"/games/{game.pk}/{how}/", fields, follow=True))

    return post
