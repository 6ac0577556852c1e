"""The picker when a link names a button that is not on offer."""

from games.models import Game
from tests.support.games import button, text


def test_a_link_to_an_unknown_button_does_not_become_let_them_choose(ann, bob, signed_in):
    client = signed_in(ann)
    page = text(client.get("/games/new/?opponent_button=Hamer"))
    assert 'value="Hamer" selected>A button that is not on offer<' in page

    sent = {"opponent": "Bob", "button": button("Avis").pk, "wins_needed": 3}
    page = text(client.post("/games/new/", sent | {"opponent_button": "Hamer"}))
    assert "There is no such button." in page
    assert 'value="Hamer" selected' in page
    assert not Game.objects.exists()


def test_an_unknown_value_stays_text(ann, signed_in):
    page = signed_in(ann).get("/games/new/", {"button": '"><b>'}).content.decode()
    assert 'value="&quot;&gt;&lt;b&gt;" selected' in page
