"""The game that the front page's main button starts."""

import pytest

import buttonmen
from buttonmen import Attack, Pass, Phase, Resign
from games.computer import first_fight
from games.models import ButtonSet
from tests.support.games import button, form, fresh, move, position
from tests.support.guests import Browser

pytestmark = pytest.mark.django_db


def own_attacks(game):
    (seat,) = game.seats_of(game.host)
    moves = buttonmen.legal_actions(position(game), seat.number)
    return seat.number, [each for each in moves if isinstance(each, Attack)]


def test_the_player_gets_the_seat_with_the_first_capture_on_dice_that_verify(monkeypatch):
    browser, seats = Browser(), set()
    for seed in "abcdefgh":
        monkeypatch.setattr(first_fight, "new_seed", lambda seed=seed: seed)
        game = fresh(browser.play())
        assert (game.seed, position(game).phase, game.is_rated) == (seed, Phase.ATTACK, False)
        seat, attacks = own_attacks(game)
        seats.add(seat)
        browser.send(game.get_absolute_url(), **form(game, seat, attacks[0]))
        assert position(game).seats[seat].captured
        move(game, seat, Resign())
        assert browser.get(f"/games/{game.pk}/verify/").context["report"].findings == []
    assert seats == {0, 1}


def test_if_the_first_to_act_can_only_pass_that_is_the_computer(monkeypatch):
    monkeypatch.setattr(first_fight, "new_seed", lambda: "a")
    monkeypatch.setattr(first_fight, "BUTTON_NAMES", (button("(1)").name, button("(30,30)").name))
    game = fresh(Browser().play())
    (first,) = [seat for seat in game.all_seats if seat.is_awaited]
    assert first.is_computer
    assert own_attacks(move(game, first.number, Pass()))[1]


def test_it_starts_even_if_its_buttons_are_retired():
    ButtonSet.objects.filter(name="Soldiers").update(enabled=False)
    assert Browser().play().is_solo


def test_a_player_with_an_account_stays_themselves(ann):
    browser = Browser()
    browser.force_login(ann)
    assert browser.play().host == ann


@pytest.mark.parametrize("takes_guests", [True, False])
def test_the_front_page_offers_it_unless_guests_are_off(client, settings, takes_guests):
    settings.BUTTONMEN_GUESTS = takes_guests
    page = client.get("/").text
    assert ('action="/play/"' in page, "Sign up and play" in page) == (
        takes_guests,
        not takes_guests,
    )
    assert 'href="/learn/"' in page
    assert 'href="/games/open/"' in page
