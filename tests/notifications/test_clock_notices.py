"""What players are told when a deadline is missed or moved. Each test starts at noon."""

from datetime import timedelta

import pytest
from django.conf import settings

from accounts.models import Player
from buttonmen import Auxiliary, Choose, legal_actions
from games.clocks.outages import record_heartbeat
from games.clocks.timeouts import claim, give_time
from games.clocks.vacation import begin_vacation, end_vacation
from games.models import Game
from notifications.headlines import push_title
from notifications.inbox.notice_states import with_states
from notifications.models import Device, Notice, Preferences
from notifications.preferences.actions import resume_mail
from notifications.push_queue import push_due
from notifications.tasks import notify_of_late_opponents
from tests.support.fake_push_service import push_service
from tests.support.games import duel, fresh, move, position
from tests.support.games_by_format import seated
from tests.support.mail_fixtures import part, prefer, to
from tests.support.page_reading import words

DAY = timedelta(days=1)


@pytest.fixture
def waits_on_bob(post, ann, bob):
    """Start a game with a day's clock. Its players hear of nothing but deadlines."""
    for player in (ann, bob):
        prefer(player, turn="off", start="off")
    return lambda: move(duel(ann, bob, move_time=DAY), 0, Choose({"X": 4}))


def sweep(post, **span):
    """Let time pass, and return the mail that comes once the delay is over."""
    post.after(**span)
    notify_of_late_opponents()
    return post.after(minutes=2)


def inbox(player, *kinds):
    """Return each headline, and whether it still waits on the player."""
    notices = with_states(player.notices.in_inbox().filter(kind__in=kinds))
    return [(notice.headline, notice.is_waiting) for notice in notices]


def crowd(make_player, format, seats, late):
    """Start a game in which only the seats in `late` have yet to act."""
    players = [make_player(f"P{number}") for number in range(seats)]
    for player in players:
        prefer(player, turn="off", start="off")
    game = seated(players, format, move_time=DAY)
    while others := [number for number in position(game).to_act if number not in late]:
        move(game, others[0], next(iter(legal_actions(position(game), others[0]))))
    assert set(position(game).to_act) == set(late)
    return players, fresh(game)


def test_a_player_is_told_once_that_their_opponent_is_late(post, waits_on_bob, ann, bob, signed_in):
    assert notify_of_late_opponents.name in settings.CELERY_BEAT_SCHEDULE
    game = waits_on_bob()
    assert sweep(post, hours=23) == []
    [mail] = sweep(post, hours=1)
    assert (to([mail]), mail["Subject"]) == (["ann"], f"Bob ran out of time (game {game.pk})")
    for kind in ("plain", "html"):
        assert "You may give Bob more time, or abort the game" in part(mail, kind)
    assert sweep(post, days=5) == []
    assert "Bob ran out of time" in words(signed_in(ann).get("/inbox/"))
    assert inbox(ann, "late") == [("Bob ran out of time", True)]
    move(game, 1, Choose({"X": 4}))
    assert inbox(ann, "late") == [("Bob ran out of time", False)]


def test_a_late_move_cancels_the_mail(post, waits_on_bob):
    game = waits_on_bob()
    post.after(days=1)
    notify_of_late_opponents()
    move(game, 1, Choose({"X": 4}))
    assert post.after(minutes=2) == []


def test_more_time_is_told_warned_of_and_may_be_missed_again(post, waits_on_bob, ann, bob):
    game = waits_on_bob()
    assert to(post.at("2030-01-11 07:12Z")) == ["bob"]
    for day in (12, 14):
        post.at(f"2030-01-{day} 11:58Z")
        assert to(sweep(post)) == ["ann"]
        give_time(game.pk, ann)
        [told] = post.after(minutes=2)
        assert told["Subject"] == f"Ann gave you more time (game {game.pk})"
        assert all(f"{day + 1} January, 12:00" in part(told, kind) for kind in ("plain", "html"))
        assert post.at(f"2030-01-{day + 1} 07:11Z") == []
        [warning] = post.after(minutes=1)
        assert warning["Subject"] == f"Time is running out against Ann (game {game.pk})"
    assert [waits for _, waits in inbox(bob, "deadline")] == [True, False, False]
    assert [waits for _, waits in inbox(bob, "moved")] == [True, False]
    assert [waits for _, waits in inbox(ann, "late")] == [False, False]


def test_a_vacation_after_the_warning_is_told_and_brings_another(post, waits_on_bob, bob):
    waits_on_bob(), waits_on_bob()
    [warning] = post.at("2030-01-11 08:00Z")
    assert warning["Subject"] == "Time is running out in 2 games"
    begin_vacation(bob.pk, 10)
    [told] = post.after(minutes=2)
    assert told["Subject"] == "Your deadline has moved in 2 games"
    assert "You are on vacation, so your deadline against Ann is later." in part(told)
    assert "Move by Monday 21 January, 12:00" in part(told)
    assert post.at("2030-01-21 07:11Z") == []
    assert [mail["Subject"] for mail in post.after(minutes=1)] == [warning["Subject"]]


def test_only_the_last_of_several_quick_changes_is_mailed(post, waits_on_bob, bob):
    waits_on_bob()
    begin_vacation(bob.pk, 10)
    end_vacation(bob.pk)
    [told] = post.after(minutes=2)
    assert told["Subject"].startswith("You ended your vacation, so your deadline against Ann is so")
    assert "Move by Friday 11 January, 12:00" in part(told)


def test_one_warning_among_routine_news_leads_the_mail(post, waits_on_bob, ann, bob):
    warned = waits_on_bob()
    post.at("2030-01-11 07:11Z")
    prefer(bob, turn="now")
    quick = duel(ann, bob, move_time=timedelta(minutes=5))
    [mail] = post.after(minutes=1)
    assert mail["Subject"] == "Time is running out in 1 game"
    assert part(mail).index(warned.get_absolute_url()) < part(mail).index(quick.get_absolute_url())
    assert push_title(bob.notices.in_inbox()) == "Time is running out in 1 game"
    assert push_title(bob.notices.filter(kind="turn")) == "News of 2 games"


def test_lateness_is_pushed_and_follows_the_preference_for_deadlines(
    post, waits_on_bob, ann, settings, client
):
    with push_service() as service:
        settings.BUTTONMEN_PUSH_SERVICES = [service.origin]
        phone = service.subscribe()
        Device.objects.create(player=ann, **phone.fields)
        waits_on_bob()
        [mail] = sweep(post, days=1)
        push_due()
        client.post(mail["List-Unsubscribe"].strip(" <>"), {"List-Unsubscribe": "One-Click"})
        assert Preferences.objects.values_list("deadline", "end").get(player=ann) == ("off", "now")
        waits_on_bob()
        assert sweep(post, days=1) == []
        push_due()
    assert [message["body"] for message in phone.messages] == ["Bob ran out of time"]


def test_lateness_that_went_unsent_is_mailed_once_the_address_is_confirmed(post, waits_on_bob, ann):
    Player.objects.update(email_confirmed=False)
    waits_on_bob()
    assert sweep(post, days=1) == []
    Player.objects.filter(pk=ann.pk).update(email_confirmed=True)
    resume_mail(ann)
    [mail] = post.after(1)
    assert mail["Subject"].startswith("Bob ran out of time")


def test_nobody_is_called_late_for_an_outage(post, waits_on_bob, bob):
    waits_on_bob()
    record_heartbeat()
    assert sweep(post, days=2) == []
    record_heartbeat()
    [mail] = sweep(post)
    assert mail["Subject"].startswith("The site was down, so your deadline against Ann is later")
    assert not Notice.objects.filter(kind="late").exists()


def test_a_strict_clock_offers_no_claim(post, waits_on_bob):
    waits_on_bob()
    Game.objects.update(strict_clock=True)
    assert sweep(post, days=1) == []


def test_lateness_does_not_betray_a_secret_yes(post, ann, bob, django_assert_num_queries):
    game = duel(ann, bob, ("(4) (6) +(8)", "(4) (6) +(10)"), move_time=DAY)
    assert game.offers_auxiliary
    sweep(post, days=1)
    assert not Notice.objects.filter(kind="late").exists()
    with django_assert_num_queries(2):  # the heartbeat and the search: no sweep locks the game
        notify_of_late_opponents()
    move(game, 0, Auxiliary(accept=True))
    [mail] = sweep(post)
    assert to([mail]) == ["ann"]
    assert "You may wait, or abort the game" in part(mail)


def test_players_who_are_both_late_are_each_told_to_move_first(post, ann, bob):
    duel(ann, bob, move_time=DAY)
    mails = sweep(post, days=1)
    assert to(mails) == ["ann", "bob"]
    assert all("You are late too. Once you have moved" in part(mail) for mail in mails)


@pytest.mark.parametrize(
    ("format", "seats", "late"),
    [("tag-team", 4, 0), ("fifth-wheel", 5, 0), ("fifth-wheel", 5, 4), ("chaos", 4, 0)],
)
def test_exactly_those_who_may_claim_are_told(post, make_player, format, seats, late):
    players, game = crowd(make_player, format, seats, [late])
    mails = sweep(post, days=1)
    claimants = [player for player in players if game.late_rivals_of(player)]
    assert len(claimants) >= 2
    assert to(mails) == [player.username.lower() for player in claimants]
    assert {mail["Subject"] for mail in mails} == {f"P{late} ran out of time (game {game.pk})"}
    assert all(inbox(each, "late") == [(f"P{late} ran out of time", True)] for each in claimants)


def test_a_second_late_player_is_told_of_too(post, make_player):
    players, game = crowd(make_player, "chaos", 4, [0, 1])
    game.seats.filter(number=1).update(deadline=post.now + 3 * DAY)
    assert to(sweep(post, days=1)) == ["p1", "p2", "p3"]
    assert to(sweep(post, days=2)) == ["p0", "p2", "p3"]
    assert inbox(players[2], "late") == [("P0 and P1 ran out of time", True)]


def test_a_player_put_out_of_a_game_that_goes_on_is_told(post, make_player):
    players, game = crowd(make_player, "chaos", 3, [0])
    [warning] = post.at("2030-01-11 07:12Z")
    assert "After that, the others can put you out of the game." in part(warning)
    post.after(hours=5)
    assert not claim(game.pk, players[1]).is_over
    told = "You ran out of time, so your game against P1 and P2 goes on without you"
    assert [mail["Subject"] for mail in post.after(minutes=2)] == [f"{told} (game {game.pk})"]
    assert inbox(players[0], "end") == [(told, False)]


def test_lateness_already_told_costs_a_sweep_no_more(post, waits_on_bob, django_assert_num_queries):
    waits_on_bob(), waits_on_bob()
    sweep(post, days=1)
    with django_assert_num_queries(2):
        notify_of_late_opponents()
