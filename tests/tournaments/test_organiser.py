"""What an organiser may do in an event that they play in, and what they are told."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts.models import Player
from buttonmen import Resign
from games.errors import Refused
from tests.support.games import move
from tests.support.page_reading import words
from tests.support.tournaments import (
    after_sweep,
    concede,
    games_of,
    organise,
    rated_players,
    running,
    tournament_headlines,
)
from tournaments import actions
from tournaments.queries import overview


@pytest.fixture
def four(db):
    return rated_players(4)


@pytest.mark.parametrize("format", ["elimination", "round_robin", "swiss"])
def test_nobody_who_is_still_playing_removes_or_cancels(four, format, do, make_player):
    organiser, staff = four[0], make_player("Boss", staff=True)
    players = [*four, staff]
    event = running(organiser, players, format=format)
    for person in organiser, staff:
        for rival in four[1:]:
            with pytest.raises(Refused, match="still playing in this tournament, so you cannot"):
                actions.remove(event.pk, person, rival)
        page = do(person, event, "cancel")
        assert "so you cannot cancel it. Withdraw first" in page
        assert "Remove a player" not in page
        assert "Cancel the tournament" not in page
    assert after_sweep(event).is_running
    assert event.entries.playing().count() == len(players)


def test_staff_remove_a_player_from_an_event_whose_organiser_plays(four, do, make_player):
    event, staff = running(four[0], four), make_player("Boss", staff=True)
    page = do(staff, event, "remove", player=four[3].pk)
    assert "P4 has been removed." in page
    assert "You are staff" in page
    assert "Walkover: P4 was removed" in page
    assert four[3].notices.latest("pk").detail.startswith("The site's staff took you out.")


@pytest.mark.parametrize("format", ["round_robin", "swiss"])
def test_an_organiser_who_withdraws_may_remove_but_is_placed_last(four, format, do):
    organiser = four[0]
    event = concede(running(organiser, four, format=format))
    assert "you will be placed last" in do(organiser, event, "withdraw")
    pointless = overview(event).standings[-2]
    assert (pointless.points, overview(event).standings[-1].points) == (0, 1)
    actions.remove(event.pk, organiser, Player.objects.get(pk=pointless.entrant.id))
    while (event := concede(after_sweep(event))).is_running:
        pass
    last = overview(event).standings[-1]
    assert (last.entrant.name, last.place) == ("P1", 4)
    assert event.entries.get(player=organiser).place == 4


def test_an_organiser_who_is_knocked_out_may_remove_and_keeps_their_place(four):
    event = running(four[0], four)
    move(games_of(event)[0], 0, Resign())  # which no sweep has seen yet
    actions.remove(event.pk, four[0], four[1])
    event = concede(after_sweep(event))
    assert [event.entries.get(player=each).place for each in four[:2]] == [3, 3]
    assert event.status == "finished"


@pytest.mark.parametrize("kind", ["this long before its set time", "with so short a clock"])
def test_an_organiser_who_plays_cannot_start_while_others_do_not_expect_it(four, kind, signed_in):
    settings = {
        "this long before its set time": {
            "start": "at_time",
            "starts_at": timezone.now() + timedelta(30),
        },
        "with so short a clock": {"move_time": timedelta(minutes=5)},
    }[kind]
    organiser = four[0]
    event, watched = organise(organiser, **settings), organise(organiser, **settings)
    actions.enter(event.pk, organiser)
    for player in four[1:]:
        actions.enter(event.pk, player)
        actions.enter(watched.pk, player)
    Player.objects.filter(username="P2").update(last_active_at=timezone.now())
    Player.objects.filter(username="P3").update(last_active_at=timezone.now() - timedelta(hours=1))
    with pytest.raises(Refused, match=f"{kind} only while everyone is here. P3 and P4 must"):
        actions.start(event.pk, organiser)
    client, warning = signed_in(organiser), f"you can start it {kind} only while everyone is here"
    assert warning in words(client.get(event.get_absolute_url()))
    assert warning not in words(client.get(watched.get_absolute_url()))
    assert actions.start(watched.pk, organiser).is_running
    Player.objects.exclude(pk=organiser.pk).update(last_active_at=timezone.now())
    assert actions.start(event.pk, organiser).is_running


@pytest.mark.parametrize(("hours_early", "starts"), [(47, True), (49, False)])
def test_an_early_start_must_leave_absent_players_a_day_after_the_set_time(
    four, do, hours_early, starts
):
    set_time = timezone.now() + timedelta(hours=hours_early)
    event = organise(four[0], start="at_time", starts_at=set_time, move_time=timedelta(days=3))
    for player in four:
        actions.enter(event.pk, player)
    page = do(four[0], event, "start")
    assert ("P2, P3 and P4 must open a page" not in page) == starts
    assert after_sweep(event).is_running == starts


def test_what_staff_do_on_its_page_is_in_the_admins_history_once(ann, four, do, make_player):
    event, staff = running(ann, four, format="swiss"), make_player("Boss", staff=True)
    do(ann, event, "remove", player=four[0].pk)
    for action in "remove", "remove", "cancel", "cancel":
        do(staff, event, action, player=four[3].pk)
    assert [
        (each.user, each.get_edited_object(), each.change_message)
        for each in LogEntry.objects.order_by("pk")
    ] == [(staff, event, f"Removed player number {four[3].pk}."), (staff, event, "Cancelled.")]


def test_an_invitation_says_what_became_of_every_name(ann, four, do):
    declined, waiting, entered, left = four
    event = organise(ann, four)
    actions.decline(event.pk, declined)
    for player in entered, left:
        actions.enter(event.pk, player)
    actions.leave(event.pk, left)
    assert (
        "Invited: P1 and P4. Invited before, and yet to answer: P2. Already entered: P3. "
        "As the organiser, you need no invitation."
    ) in do(ann, event, "invite", guests="P1 P2 P3 P4 Ann")
    again = do(ann, event, "invite", guests="P1")
    assert "Invited before, and yet to answer: P1." in again
    assert [len(tournament_headlines(each)) for each in (declined, waiting, entered, left)] == [
        2,
        1,
        1,
        2,
    ]


def test_every_other_act_is_answered_even_the_second_time(ann, bob, four, do):
    event = organise(ann, start="on_word", capacity=4)
    for player in four:
        actions.enter(event.pk, player)
    assert "Invited: Bob. It is full, so" in do(ann, event, "invite", guests="Bob")
    for _ in range(2):
        assert "The tournament has started." in do(ann, event, "start")
        assert "P4 has been removed." in do(ann, event, "remove", player=four[3].pk)
    assert "Bob is already out" in do(ann, event, "remove", player=bob.pk)
    for _ in range(2):
        assert "The tournament is cancelled." in do(ann, event, "cancel")


def test_a_player_is_told_where_they_are_in_the_round(ann, signed_in):
    players = rated_players(3)
    event = organise(ann, capacity=3, format="swiss")
    for player in players:
        actions.enter(event.pk, player)

    def page_of(number):
        return words(signed_in(players[number]).get(event.get_absolute_url()))

    assert "Your game is about to start" in page_of(0)
    assert "You have a bye in this round." in page_of(2)
    [game] = games_of(after_sweep(event))
    assert "Your game is on" in page_of(0)
    move(game, 1, Resign())
    assert "Your game is over" in page_of(0)
