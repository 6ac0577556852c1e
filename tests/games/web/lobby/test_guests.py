"""Guests and people: challenge links, rematches, and all that stays closed or unlisted."""

from dataclasses import replace
from uuid import uuid4

import pytest

from accounts.models import Player
from buttonmen import Resign, Rules
from games import rate_limits
from games.chat.actions import send_message
from games.errors import Refused
from games.models import Game, Message
from games.setup.actions import SeatRequest, create_game, decline, rematch, take_seat, withdraw
from stats.counting.count_finished_games import count_waiting
from stats.models import ButtonTotal, Rating
from tests.api.responder.client import Caller
from tests.support.games import button, challenge, fresh, move, play
from tests.support.guests import Browser, accept_link, link_from
from tests.support.players import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser():
    return Browser()


@pytest.fixture
def played(browser, ann):
    """Return a finished and counted game between Ann and the browser's guest."""
    game = play(accept_link(browser, ann), until=lambda game: game.is_contested)
    game = move(game, 1, Resign())
    count_waiting()
    return fresh(game)


def test_a_guests_game_changes_no_rating_or_win_rate(played):
    assert (played.status, played.is_rated) == (Game.Status.FINISHED, False)
    assert not Rating.objects.exists()
    assert not ButtonTotal.objects.exists()


def test_a_guest_chooses_a_button_if_the_link_leaves_that_open(browser, ann):
    game = link_from(ann, ("Avis", None))
    assert "Your button" in browser.send(game.link, as_guest="yes", follow=True).text
    browser.send(game.link, button=button("Hammer").pk)
    assert fresh(game).all_seats[1].player == browser.player


def test_a_dead_link_makes_no_guest(browser, ann):
    game = link_from(ann)
    withdraw(game.pk, ann)
    assert browser.send(game.link, as_guest="yes").status_code == 410
    assert not Player.objects.filter(is_guest=True)


def test_with_guests_off_a_link_asks_for_an_account(browser, ann, settings):
    settings.BUTTONMEN_GUESTS = False
    game = link_from(ann)
    page = browser.send(game.link, as_guest="yes").text
    assert "You need an account" in page
    assert "Play as a guest" not in page


def test_with_guests_off_an_existing_guest_takes_no_new_link(browser, played, ann, settings):
    settings.BUTTONMEN_GUESTS = False
    game = link_from(ann)
    assert "Sign up to play" in browser.get(game.link).text
    browser.send(game.link, as_guest="yes")
    assert fresh(game).all_seats[1].is_open


def test_a_forming_game_with_a_guest_is_filtered_as_unrated(guest, ann, signed_in):
    places = [SeatRequest(ann, button("Avis")), SeatRequest(), SeatRequest()]
    game = create_game(ann, places, Rules(format="chaos"), uuid4().hex, by_link=True)
    take_seat(game.pk, guest, button("Hammer"), key=game.link_key)
    for answer, found in [("yes", 0), ("no", 1)]:
        assert signed_in(ann).get("/", {"rated": answer}).context["found"] == found


def test_only_a_link_brings_a_guest_and_a_person_together(guest, ann, signed_in):
    with pytest.raises(Refused, match="Sign up to challenge"):
        challenge(guest, ann)
    with pytest.raises(Refused, match="Sign up to challenge"):
        link_from(guest)
    with pytest.raises(Refused, match="only by a link"):
        challenge(ann, guest)
    places = [SeatRequest(ann, button("Avis")), SeatRequest()]
    posted = create_game(ann, places, Rules(), uuid4().hex)
    with pytest.raises(Refused, match="Sign up to join"):
        take_seat(posted.pk, guest, button("Avis"))
    assert "Sign up to play" in signed_in(guest).get(posted.get_absolute_url()).text

    by_name = {
        "opponent": guest.username,
        "button": button("Avis").pk,
        "wins_needed": 1,
        "token": "t",
    }
    assert "Nobody here is called Guest" in signed_in(ann).post("/games/new/", by_name).text


def test_a_guest_can_accept_a_rematch(browser, played, ann):
    offer = rematch(played, ann, swapped=False)
    browser.send(f"/games/{offer.pk}/join/")
    assert (fresh(offer).status, fresh(offer).is_rated) == (Game.Status.PLAYING, False)


def test_a_guest_offers_a_rematch_only_once(browser, played, ann):
    browser.send(f"/games/{played.pk}/rematch/")
    decline(played.rematch.pk, ann)
    assert "only once" in browser.send(f"/games/{played.pk}/rematch/", follow=True).text
    assert played.rematch is None


def test_a_guests_rematch_is_never_accepted_without_asking(browser, played, ann):
    Player.objects.filter(pk=ann.pk).update(challenges=Player.Challenges.ACCEPT)
    browser.send(f"/games/{played.pk}/rematch/")
    assert played.rematch.status == Game.Status.FORMING


def test_a_guest_starts_a_limited_number_of_games_a_day(browser, monkeypatch):
    monkeypatch.setattr(rate_limits, "GUEST_GAMES", replace(rate_limits.GUEST_GAMES, count=1))
    game = browser.play()
    assert browser.play() == game  # going back to it costs nothing
    move(fresh(game), fresh(game).seats_of(browser.player)[0].number, Resign())
    assert "too many games as a guest" in browser.send("/play/", follow=True).text
    assert Game.objects.count() == 1
    browser.sign_up("Dot")
    assert browser.play() != game


def test_the_protocols_search_finds_a_guest_only_through_their_opponent(browser, played, bob):
    browser.play()
    caller = Caller()
    caller.ok("login", username="Bob", password=PASSWORD)

    def found(**terms):
        order = {"sortColumn": "gameId", "sortDirection": "ASC", "numberOfResults": 9, "page": 1}
        return [row["gameId"] for row in caller.ok("searchGameHistory", **order, **terms)["games"]]

    assert found() == found(buttonNameA="Avis") == found(playerNameB="Easy Computer") == []
    assert found(playerNameA="Ann") == found(playerNameB="Ann") == [played.pk]
    assert found(gameId=played.pk) == [played.pk]


def test_a_guest_reads_chat_but_cannot_write(browser, played, ann):
    send_message(played.pk, ann, "Well played")
    page = browser.send(f"/games/{played.pk}/chat/", text="Buy my pills").text
    assert "Well played" in page
    assert "Sign up to chat" in page
    assert Message.objects.count() == 1


def test_a_guest_is_named_only_in_their_opponents_own_history(browser, played, bob, signed_in):
    move(play(fresh(browser.play()), until=lambda game: game.is_contested), 1, Resign())
    count_waiting()
    name, client = browser.player.username, signed_in(bob)
    lists = ["/", "/games/open/", "/games/new/", "/stats/", "/stats/games/", "/stats/players/"]
    for path in [*lists, "/stats/players/Easy Computer/", "/stats/games/?button=Avis"]:
        response = client.get(path)
        assert (response.status_code, name in response.text) == (200, False), path
    assert client.get(f"/stats/players/{name}/").status_code == 404
    caller = Caller()
    caller.ok("login", username="Bob", password=PASSWORD)
    assert name not in str(caller.ok("loadPlayerNames"))

    for path in ["/stats/players/Ann/", played.get_absolute_url()]:
        page = client.get(path).text
        assert name in page
        assert "/stats/players/Guest" not in page


def test_a_guest_is_not_suggested_as_an_opponent(browser, played, ann, signed_in):
    assert browser.player.username not in signed_in(ann).get("/games/new/").text


def test_a_refusal_invites_the_guest_to_sign_up_and_come_back(browser):
    browser.play()
    invited = browser.get("/workshop/", follow=True)
    assert invited.redirect_chain == [("/accounts/signup/?next=%2Fworkshop%2F", 302)]
    assert "That needs an account" in invited.text

    referer = {"Referer": "http://testserver/buttons/avis/"}
    back = "/accounts/signup/?next=http%3A%2F%2Ftestserver%2Fbuttons%2Favis%2F"
    assert browser.send("/buttons/avis/star/", headers=referer)["Location"] == back
    by_script = browser.send("/buttons/avis/star/", headers=referer | {"HX-Request": "true"})
    assert (by_script["HX-Redirect"], "Signed-Out" in by_script) == (back, False)

    assert browser.sign_up("Dot", next="/workshop/")["Location"] == "/workshop/"
