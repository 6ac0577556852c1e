"""Several computers of one level in a game are told apart."""

import re

import pytest

from accounts.models import Player
from buttonmen import Resign, Rules
from games import terms_and_seat_names
from games.play.game_record import record_for
from games.setup.actions import SeatRequest, create_game
from tests.support.games import button, fresh, move, play, text

NAMES = ["Ann", "Easy Computer 1", "Hard Computer", "Easy Computer 2"]


@pytest.fixture
def game(ann):
    """They all play the same button."""
    easy, hard = (Player.objects.computer(level) for level in ("easy", "hard"))
    places = [SeatRequest(player, button("(4) (6)")) for player in (ann, easy, hard, easy)]
    return fresh(create_game(ann, places, Rules(format="chaos"), "key"))


def test_they_are_numbered_in_the_order_of_their_seats(game, ann):
    assert [seat.name for seat in game.all_seats] == terms_and_seat_names.seat_names(game) == NAMES
    assert [each.player for each in record_for(game, ann).seats] == NAMES


def test_the_table_numbers_them_and_links_to_their_one_profile(game, client):
    page = text(client.get(play(game).get_absolute_url()))
    assert not re.search(r"Easy Computer(?! [12])", page)
    links = dict(re.findall(r'class="profile-link" href="([^"]+)">(Easy Computer)', page))
    assert [client.get(link).status_code for link in links] == [200]


def test_a_rematch_with_new_buttons_names_their_one_account(game, ann, signed_in):
    game = move(game, 0, Resign())
    form = text(signed_in(ann).get(f"/games/{game.pk}/rematch/", follow=True))
    assert re.findall(r'name="seat_[24]" value="([^"]+)"', form) == ["Easy Computer"] * 2
