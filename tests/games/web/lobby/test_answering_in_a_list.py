"""Accepting and declining a challenge in its row."""

import re
from html import unescape

import pytest

from buttonmen import storage
from games.models import Game
from games.models.button_limits import ButtonLimits
from games.setup.actions import invite, take_seat, withdraw
from tests.support.games import button, challenge, duel, fresh, snapshot_games
from tests.support.games_by_format import forming
from tests.support.page_reading import words

LIST = "/games/challenges/?q=bob&sort=newest"


class Row:
    """A challenge's form as the list showed it, which can be sent later, and more than once."""

    def __init__(self, client, game):
        self.client, self.action = client, f"/games/{game.pk}/answer/"
        self.html = re.search(rf'action="{self.action}".*?</form>', client.get(LIST).text, re.S)[0]
        hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.html)
        self.fields = {name: unescape(value) for name, value in hidden}
        self.options = re.findall(r"<option.*?>(.*?)<", self.html)

    def post(self, **fields):
        return self.client.post(self.action, self.fields | fields)

    def send(self, **fields):
        """Send the form, and return the words of the list that it returns to."""
        assert self.post(**fields).url == LIST
        return words(self.client.get(LIST))


def test_accepting_twice_starts_the_game_and_returns_to_the_list(ann, bob, signed_in):
    game = challenge(bob, ann)
    row = Row(signed_in(ann), game)
    assert row.options == []
    for _ in range(2):
        assert f"You accepted game {game.pk}, and it has started." in row.send()
    assert fresh(game).status == "playing"
    assert "already started" in row.send(decline="")


def test_declining_twice(ann, bob, signed_in):
    game = challenge(bob, ann, ("Avis", None))
    row = Row(signed_in(ann), game)
    for _ in range(2):
        assert f"You declined game {game.pk}." in row.send(decline="", button="")
    assert fresh(game).ending == "declined"
    assert "was declined before it started" in row.send(button="random")


def test_the_row_offers_the_players_usual_buttons_that_fit(ann, bob, signed_in):
    duel(ann, bob, ("Niles", "Avis"))
    ann.favourite_buttons.add(button("Hammer"), button("Buddy"))
    free, limited = (challenge(bob, ann, ("Avis", None)) for _ in range(2))
    limits = storage.dump(ButtonLimits.of(button("Avis").set))
    Game.objects.filter(pk=limited.pk).update(stored_limits=limits)
    client = signed_in(ann)
    assert Row(client, free).options[:-1] == ["A random button", "Niles", "Buddy", "Hammer"]
    row = Row(client, limited)
    assert row.options[1:-1] == ["Niles", "Hammer"]

    assert row.post(button="").url == limited.get_absolute_url()
    assert "There is no such button" in row.send(button="0")
    assert "from Soldiers" in row.send(button=button("Buddy").pk)
    assert fresh(limited).status == "forming"
    assert "has started" in row.send(button=button("Niles").pk)
    assert fresh(limited).all_seats[1].button_name == "Niles"


@pytest.mark.parametrize("fields", [{"button": "random"}, {"button": ""}, {"decline": ""}])
def test_a_challenge_that_was_withdrawn_meanwhile(ann, bob, signed_in, fields):
    game = challenge(bob, ann, ("Avis", None))
    row = Row(signed_in(ann), game)
    withdraw(game.pk, bob)
    assert f"Game {game.pk}: This game was withdrawn before it started." in row.send(**fields)


@pytest.mark.parametrize("is_private", [False, True])
def test_an_invitation_that_was_changed_meanwhile(ann, bob, signed_in, is_private):
    game = forming([bob, ann, None, None], "tag-team")
    Game.objects.update(is_private=is_private)
    row = Row(signed_in(ann), game)

    invite(game.pk, bob, 1, None)
    before = snapshot_games()
    for fields in ({"button": "random"}, {"decline": ""}):
        assert f"You are no longer invited to game {game.pk}." in row.send(**fields)
    assert snapshot_games() == before

    invite(game.pk, bob, 2, ann)
    assert "Your invitation has changed" in row.send(button="random")
    assert "It starts when every seat is taken" in Row(row.client, game).send(button="random")
    assert [(seat.number, seat.taken) for seat in fresh(game).seats_of(ann)] == [(2, True)]


def test_an_old_row_does_not_give_up_a_seat_that_was_accepted(ann, bob, signed_in):
    game = forming([bob, ann, None], "chaos")
    row = Row(signed_in(ann), game)
    take_seat(game.pk, ann, "random")
    assert "You have already accepted" in row.send(decline="")
    assert fresh(game).all_seats[1].player == ann


def test_a_collection_is_chosen_on_the_games_page(ann, bob, signed_in):
    game = challenge(bob, ann, ("Avis", None))
    Game.objects.update(buttons_each=3)
    assert f'href="/games/{game.pk}/">Choose' in Row(signed_in(ann), game).html


def test_it_returns_only_to_this_site(ann, bob, signed_in):
    row = Row(signed_in(ann), challenge(bob, ann))
    assert row.post(next="//example.com/").url == "/"
