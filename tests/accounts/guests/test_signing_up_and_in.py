"""What a guest keeps on signing up, signing in, signing out and staying away."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import GuestArrival, Player
from accounts.safety.block_actions import block
from buttonmen import Resign
from buttonmen_site.tasks import clear_expired
from games.chat.actions import send_message
from games.models import Game
from stats.counting.count_finished_games import count_waiting
from stats.models import Result, Summary
from tests.support.games import fresh, move, play
from tests.support.guests import Browser, accept_link

pytestmark = pytest.mark.django_db


def finish(game):
    """Play until both have moved, have the last seat resign, and count the game."""
    game = move(play(game, until=lambda game: game.is_contested), 1, Resign())
    count_waiting()
    return game


def tables_holding(text):
    return [
        model._meta.label
        for model in apps.get_models()
        if text in str(list(model.objects.values()))
    ]


def stay_away(guest, days):
    Player.objects.filter(pk=guest.pk).update(last_active_at=timezone.now() - timedelta(days=days))


def test_signing_up_keeps_everything_under_the_new_name(ann):
    browser = Browser()
    solo, with_ann = finish(browser.play()), accept_link(browser, ann)
    guest, copied = browser.player, deepcopy(browser.cookies)
    assert "notifications.Notice" in tables_holding(guest.username)
    assert not Summary.objects.exists()

    assert browser.sign_up("Dot").status_code == 302
    dot = browser.player
    assert (dot.pk, dot.username, dot.is_guest) == (guest.pk, "Dot", False)
    assert tables_holding(guest.username) == []
    assert browser.get("/accounts/email/").status_code == 200
    assert not fresh(with_ann).is_rated
    count_waiting()
    assert Result.objects.get(player=dot).summary.game == solo

    stale = Browser()
    stale.cookies = copied
    assert stale.get("/accounts/email/")["Location"].startswith("/accounts/login/")
    assert Browser().sign_in(dot).status_code == 302


def test_a_refused_sign_up_leaves_the_guest_as_they_were(ann):
    browser = Browser()
    game = browser.play()
    assert "Another player has that" in browser.sign_up("Ann").text
    assert browser.player.is_guest
    assert browser.play() == game


def test_signing_in_moves_games_chat_and_results_to_the_account(ann, bob, signed_in):
    bobs_own = Game.objects.get(pk=signed_in(bob).post("/play/")["Location"].split("/")[2])
    browser = Browser()
    solo, over = browser.play(), finish(accept_link(browser, ann))
    running, guest = accept_link(browser, ann), browser.player
    send_message(running.pk, ann, "Good luck, stranger")
    assert "moves to the account" in browser.get("/accounts/login/").text

    assert "have moved to this account" in browser.sign_in(bob, follow=True).text
    assert set(Game.objects.of(bob)) == {bobs_own, solo, over, running}
    assert fresh(running).status == Game.Status.PLAYING
    assert "Good luck, stranger" in browser.get(f"/games/{running.pk}/chat/").text
    assert set(Result.objects.values_list("player", "opponent")) == {
        (ann.pk, bob.pk),
        (bob.pk, ann.pk),
    }
    assert tables_holding(guest.username) == []
    assert not Player.objects.filter(pk=guest.pk)


@pytest.mark.parametrize("why", ["it is their own link", "a block"])
def test_a_game_that_the_account_cannot_take_is_resigned(ann, bob, why):
    browser = Browser()
    game, guest = accept_link(browser, ann), browser.player
    block(ann, bob)
    browser.sign_in(bob if why == "a block" else ann)
    game = fresh(game)
    assert game.is_over
    assert [seat.player_id for seat in game.all_seats] == [ann.pk, guest.pk]


def test_signing_out_warns_and_then_clears_the_guest():
    browser = Browser()
    browser.play()
    browser.send("/accounts/logout/")
    assert "cannot sign in again" in browser.get("/accounts/guest/").text
    browser.send("/accounts/guest/")
    assert not Game.objects.exists()
    assert not Player.objects.filter(is_guest=True)


def test_the_guest_page_does_nothing_to_an_account(ann, signed_in):
    assert signed_in(ann).post("/accounts/guest/")["Location"] == "/"
    assert Player.objects.get(pk=ann.pk).is_active


def test_only_guests_who_stay_away_for_thirty_days_are_cleared(ann):
    idle, lately, reader = Browser(), Browser(), Browser()
    finish(idle.play())
    idle.play()
    kept = {lately.play(), reader.play()}
    gone = idle.player
    for player, days in [(gone, 31), (lately.player, 29), (reader.player, 31), (ann, 400)]:
        stay_away(player, days)
    reader.get("/rules/")
    GuestArrival.objects.update(arrived_at=timezone.now() - timedelta(hours=25))

    clear_expired()
    assert set(Game.objects.all()) == kept
    assert set(Player.objects.filter(level="")) == {ann, lately.player, reader.player}
    assert not GuestArrival.objects.exists()
    assert idle.play().host != gone


def test_clearing_a_guest_leaves_their_opponents_history_whole(ann, signed_in):
    browser = Browser()
    over, running = finish(accept_link(browser, ann)), accept_link(browser, ann)
    guest = browser.player
    stay_away(guest, 31)

    clear_expired()
    assert fresh(running).is_over
    assert Result.objects.get(player=ann).outcome == "won"
    assert tables_holding(guest.username) == []
    for path in [f"/games/{over.pk}/", f"/games/{over.pk}/replay/", "/stats/games/?player=Ann"]:
        page = signed_in(ann).get(path).text
        assert f"Former player {guest.pk}" in page
        assert "/stats/players/Former" not in page
