"""Taps that arrive together, each on a database connection of its own."""

from functools import partial

import pytest

from accounts.suspension_and_deletion import reinstate, suspend
from games.models import Game, Seat
from matchmaking.models import MatchRequest
from matchmaking.tasks import sweep
from tests.support.games import run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = 8


def tap(seeker):
    return partial(seeker.client.post, "/find/", {"pace": "daily", "last_seen": 0})


def start_again():
    Game.objects.all().delete()
    MatchRequest.objects.all().delete()


def test_two_people_with_two_tabs_each_make_one_game(seeker, ann, bob):
    tabs = [seeker(player) for player in (ann, bob, ann, bob)]
    for _ in range(TRIES):
        run_concurrently(*map(tap, tabs), sweep)
        assert {seat.player for seat in Game.objects.get().all_seats} == {ann, bob}
        assert not MatchRequest.objects.standing().exists()
        start_again()


def test_one_of_two_takers_gets_the_waiting_player(anns, bobs, cys):
    for _ in range(TRIES):
        tap(anns)()
        run_concurrently(tap(bobs), tap(cys))
        assert Game.objects.get().seats_of(anns.player)
        assert bobs.is_waiting != cys.is_waiting
        start_again()


def test_a_request_is_cancelled_or_matched_and_the_answer_says_which(anns, bobs):
    for _ in range(TRIES):
        tap(anns)()
        cancel = partial(anns.client.post, "/find/cancel/", {"pace": "daily"})
        answer, _ = run_concurrently(cancel, tap(bobs))
        game = Game.objects.first()
        assert answer.url == (game.get_absolute_url() if game else "/")
        assert (anns.is_waiting, bobs.is_waiting) == (False, game is None)
        start_again()


def test_a_player_suspended_while_being_matched_is_left_in_no_game(seeker, bobs, ann):
    for _ in range(TRIES):
        tap(seeker(ann))()
        run_concurrently(partial(suspend, ann), tap(bobs))
        assert not Seat.objects.filter(player=ann, game__status=Game.Status.PLAYING).exists()
        reinstate(ann)
        ann.refresh_from_db()
        start_again()
