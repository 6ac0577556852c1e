"""Deadlines, claims, giving time and vacation."""

from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from buttonmen import Choose, Resign
from games.clocks.vacation import begin_vacation, days_left, end_vacation
from games.models import Game, Seat
from games.tasks import end_abandoned_games
from tests.support.games import (
    at_attack,
    duel,
    form,
    fresh,
    move,
    next_move,
    play,
    position,
    run_concurrently,
    text,
)
from tests.support.games_by_format import seated
from tests.support.made_up_results import counted

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def wait(span):
    """As if so much time had passed."""
    Seat.objects.update(deadline=F("deadline") - span)
    Player.objects.update(vacation_until=F("vacation_until") - span)


def time_left(game):
    """For each seat, to the nearest minute."""
    now = timezone.now()
    return [
        seat.deadline and round((seat.deadline - now) / MINUTE) * MINUTE
        for seat in fresh(game).all_seats
    ]


@pytest.fixture
def game(ann, bob):
    """Both have moved. Bob is to attack, with three days to do it in."""
    game = play(duel(ann, bob, move_time=3 * DAY), until=at_attack)
    return play(game, until=lambda game: position(game).to_act == (1,))


@pytest.fixture
def ask(signed_in):
    def send(player, game, what):
        return text(signed_in(player).post(f"/games/{game.pk}/{what}/", follow=True))

    return send


def test_each_move_has_a_deadline_of_its_own(ann, bob):
    game = duel(ann, bob, move_time=3 * DAY)
    wait(DAY)
    move(game, 0, Choose({"X": 4}))
    assert time_left(game) == [None, 2 * DAY]  # her choice does not restart his clock
    move(game, 1, Choose({"X": 4}))
    assert sorted(time_left(game), key=bool) == [None, 3 * DAY]


def test_a_game_without_a_clock_has_no_deadline(ann, bob):
    assert time_left(duel(ann, bob)) == [None, None]


@pytest.mark.parametrize("what", ["claim", "time"])
def test_only_an_opponent_acts_on_a_deadline_and_only_once_it_has_passed(
    game, ann, bob, cy, ask, what
):
    wait(3 * DAY - MINUTE)
    assert "None of your opponents is past their deadline." in ask(ann, game, what)
    wait(2 * MINUTE)
    assert "You are out of time yourself" in ask(bob, game, what)
    assert "You are not playing in this game." in ask(cy, game, what)
    assert fresh(game).version == game.version
    assert time_left(game) == [None, -MINUTE]


def test_past_the_deadline_the_opponent_may_claim_the_game(game, ann, signed_in, ask):
    wait(3 * DAY)
    assert "Claim the game" in text(signed_in(ann).get(game.get_absolute_url()))
    assert "Bob ran out of time." in ask(ann, game, "claim")
    assert (fresh(game).status, fresh(game).ending) == ("finished", "timed_out")
    assert [seat.result for seat in fresh(game).all_seats] == ["won", "lost"]
    assert time_left(game) == [None, None]


def test_past_the_deadline_the_opponent_may_give_more_time(game, ann, ask):
    wait(10 * DAY)
    ask(ann, game, "time")
    assert time_left(game) == [None, 3 * DAY]


def test_a_late_move_counts_if_nobody_has_claimed(game, ann, ask):
    wait(4 * DAY)
    move(game, *next_move(game))
    assert "None of your opponents" in ask(ann, game, "claim")


def test_a_game_in_which_someone_never_moved_is_aborted(ann, bob, signed_in, ask):
    game = move(duel(ann, bob, move_time=DAY), 0, Choose({"X": 4}))
    wait(DAY)
    assert "Abort the game" in text(signed_in(ann).get(game.get_absolute_url()))
    page = ask(ann, game, "claim")
    assert "so the game was aborted" in page
    assert "won the game" not in page
    assert (fresh(game).status, fresh(game).ending) == ("aborted", "timed_out")
    assert [seat.result for seat in fresh(game).all_seats] == ["", ""]
    assert not counted().exists()


def test_resigning_loses_once_both_have_moved_and_aborts_before(game, ann, bob):
    assert (move(game, 0, Resign()).status, fresh(game).ending) == ("finished", "resigned")
    assert move(duel(ann, bob), 0, Resign()).status == "aborted"


def test_chaos_goes_on_without_the_players_who_ran_out_of_time(make_player, ask, signed_in):
    players = [make_player(f"P{number}") for number in range(4)]
    game = seated(players, "chaos", move_time=DAY)
    for seat in (0, 1):
        move(game, seat, Choose({"X": 4}))
    wait(DAY)
    ask(players[0], game, "claim")
    assert [seat.left for seat in position(game).seats] == [False, False, True, True]
    assert at_attack(game)
    wait(DAY)
    assert "None of your opponents" in ask(players[3], game, "claim")  # no longer in the game
    assert "You have left this game" in text(signed_in(players[3]).get(game.get_absolute_url()))
    home = signed_in(players[3]).get("/").context
    assert not home["waiting"].total
    assert [(line.outcome, line.late_opponents) for line in home["finished"].rows] == [("Left", [])]
    assert sorted(seat.result for seat in play(game).all_seats) == ["", "", "lost", "won"]


def test_the_referee_cannot_claim(make_player, ask, signed_in):
    players = [make_player(f"P{number}") for number in range(5)]
    game = seated(players, "fifth-wheel", move_time=DAY)
    wait(DAY)
    assert "None of your opponents" in ask(players[4], game, "claim")
    assert "is late" not in text(signed_in(players[4]).get("/"))


def test_a_game_that_nobody_claims_ends_after_thirty_days(game):
    wait(32 * DAY)
    end_abandoned_games()
    assert fresh(game).status == "playing"
    wait(2 * DAY)
    end_abandoned_games()
    assert [seat.result for seat in fresh(game).all_seats] == ["won", "lost"]


@pytest.mark.django_db(transaction=True)
def test_a_claim_and_a_late_move_never_both_count(ann, bob, signed_in):
    clients = [signed_in(ann), signed_in(bob)]
    for _ in range(10):
        game = play(duel(ann, bob, move_time=DAY), until=at_attack)
        wait(2 * DAY)
        seat, action = next_move(game)
        run_concurrently(
            partial(clients[seat].post, game.get_absolute_url(), form(game, seat, action)),
            partial(clients[1 - seat].post, f"/games/{game.pk}/claim/"),
        )
        assert game.moves.filter(version__gt=game.version).count() == 1


def test_vacation_pauses_day_long_clocks_only_and_shows_at_the_table(game, ann, bob, signed_in):
    live = duel(ann, bob, move_time=5 * MINUTE)
    signed_in(bob).post("/vacation/", {"days": 10})
    assert time_left(game) == [None, 13 * DAY]
    assert time_left(live) == [5 * MINUTE] * 2
    assert "On vacation until" in text(signed_in(ann).get(game.get_absolute_url()))


def test_a_turn_that_begins_during_a_vacation_starts_counting_when_it_ends(game, ann):
    begin_vacation(ann.pk, 10)
    wait(2 * DAY)
    move(game, *next_move(game))
    assert time_left(game) == [11 * DAY, None]


def test_coming_back_early_restarts_the_clock_and_returns_whole_days(game, bob):
    wait(DAY)
    begin_vacation(bob.pk, 10)
    wait(3.5 * DAY)
    end_vacation(bob.pk)
    assert time_left(game) == [None, 2 * DAY]
    bob.refresh_from_db()
    assert days_left(bob) == 26


def test_a_vacation_begun_by_mistake_costs_nothing(bob):
    begin_vacation(bob.pk, 10)
    end_vacation(bob.pk)
    bob.refresh_from_db()
    assert days_left(bob) == 30


def test_vacation_does_not_save_a_deadline_that_has_passed(game, ann, bob, ask):
    wait(4 * DAY)
    begin_vacation(bob.pk, 10)
    assert "Bob ran out of time." in ask(ann, game, "claim")
    assert fresh(game).is_over


def test_the_allowance_is_thirty_days_a_year(bob, signed_in):
    client = signed_in(bob)
    client.post("/vacation/", {"days": 25})
    client.post("/vacation/", {"days": 5})  # a second click, while away
    wait(25 * DAY)
    assert "You have 5 days of vacation left" in text(client.post("/vacation/", {"days": 6}))
    Player.objects.update(vacation_year=F("vacation_year") - 1)
    assert client.post("/vacation/", {"days": 30}).status_code == 302


@pytest.mark.parametrize("days", ["0", "-3", "31", "soon", "9" * 50])
def test_a_bad_number_of_days_is_explained(bob, signed_in, days):
    assert "errorlist" in text(signed_in(bob).post("/vacation/", {"days": days}))


@pytest.mark.parametrize(("minutes", "span"), [(5, 5 * MINUTE), (20160, 14 * DAY), ("", None)])
def test_the_clock_is_chosen_when_the_game_is_created(ann, signed_in, minutes, span):
    fields = {"button": "random", "wins_needed": 3}
    signed_in(ann).post("/games/new/", fields | {"move_time": minutes})
    assert "Choose one of the times" in text(
        signed_in(ann).post("/games/new/", fields | {"move_time": 6})
    )
    assert Game.objects.get().move_time == span


def test_the_home_page_puts_the_nearest_deadline_first(ann, bob, signed_in):
    games = [duel(ann, bob, move_time=span) for span in (None, 7 * DAY, DAY)]
    lines = signed_in(ann).get("/").context["your_turn"].rows
    assert [line.game for line in lines] == games[::-1]


def test_the_home_page_says_who_is_late(ann, bob, signed_in):
    move(duel(ann, bob, move_time=DAY), 0, Choose({"X": 4}))
    assert "is late" not in text(signed_in(ann).get("/"))
    wait(2 * DAY)
    assert "Bob is late: claim" in text(signed_in(ann).get("/"))
    assert "is late" not in text(signed_in(bob).get("/"))
