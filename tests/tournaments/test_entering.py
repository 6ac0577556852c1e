"""Creating a tournament, inviting players, and entering it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.safety.block_actions import block
from games.errors import Refused
from games.models import Button
from tests.support.games import button
from tests.support.tournaments import (
    after_sweep,
    games_of,
    organise,
    rated_players,
    running,
    tournament_headlines,
)
from tournaments import actions
from tournaments.actions.organising import MAX_ACTIVE_TOURNAMENTS
from tournaments.errors import BadSettings, NotTheOrganiser
from tournaments.models import Tournament
from tournaments.organiser_settings import TournamentSettings
from tournaments.queries import all_tournaments, participation_of


def test_impossible_settings_are_refused_beside_their_field(ann):
    soldiers = button("Avis").set
    for settings, field, reason in [
        ({"name": " "}, "name", "must be visible"),
        ({"description": "x" * 2001}, "description", "2000 characters"),
        ({"format": "ladder"}, "format", "round_robin or swiss"),
        ({"format": "round_robin", "capacity": 21}, "capacity", "3 to 20"),
        ({"format": "swiss", "swiss_rounds": 8}, "swiss_rounds", "7 opponents"),
        ({"start": "at_time", "starts_at": timezone.now()}, "starts_at", "has passed"),
        ({"move_time": None}, "move_time", "needs a clock"),
        ({"handicap": True, "wins_needed": 5}, "wins_needed", "adds a round"),
        ({"handicap": True, "buttons": "same"}, "handicap", "neither is stronger"),
        ({"sets": [button("(4) (4)").set]}, "sets", "no tournament-legal button"),
        ({"banned": list(Button.objects.all())}, "banned", "every button"),
        (
            {"sets": [soldiers], "new_each_round": True, "format": "round_robin", "capacity": 20},
            "new_each_round",
            "takes 19 buttons",
        ),
        ({"invitees": [Player.objects.computer("easy")]}, "guests", "Computer players"),
    ]:
        with pytest.raises(BadSettings, match=reason) as refusal:
            organise(ann, **settings)
        assert list(refusal.value.problems) == [field]
    assert not Tournament.objects.exists()


def test_a_repeated_request_makes_one_event_even_at_the_limit(ann):
    made = [
        actions.create(ann, TournamentSettings("Cup"), str(n))
        for n in range(MAX_ACTIVE_TOURNAMENTS)
    ]
    assert actions.create(ann, TournamentSettings("Cup"), "0") == made[0]
    with pytest.raises(Refused, match="the limit"):
        organise(ann)


def test_only_invitees_enter_by_invitation_and_each_is_asked_once(ann, bob, cy):
    event = organise(ann, [bob, bob], by_invitation=True)
    assert participation_of(event, bob).may == {"enter", "decline"}
    assert participation_of(event, cy).why_not_enter == "This tournament is by invitation only."
    actions.invite(event.pk, ann, [bob])
    actions.decline(event.pk, bob)
    assert tournament_headlines(bob) == ["Ann invites you to The Cup"]
    assert bob.notices.get().due_at is None
    actions.enter(event.pk, bob)
    assert all_tournaments().get().entered == 1
    actions.leave(event.pk, bob)
    assert all_tournaments().get().entered == 0
    actions.enter(event.pk, bob)
    actions.remove(event.pk, ann, bob)
    with pytest.raises(Refused, match="You were removed"):
        actions.enter(event.pk, bob)


def test_a_block_keeps_a_player_from_the_organiser_but_not_from_a_game(ann, bob):
    players = rated_players(3)
    block(ann, bob)
    block(players[1], players[2])
    event = organise(ann)
    with pytest.raises(Refused, match="not taking your entry"):
        actions.enter(event.pk, bob)
    with pytest.raises(Refused, match="Bob is not taking invitations"):
        actions.invite(event.pk, ann, [bob])
    (game,) = games_of(running(ann, players))
    assert (game.status, game.host) == ("playing", players[1])


def test_only_the_organiser_is_in_charge_and_needs_three_players(ann, bob):
    event = organise(ann, start="on_word", capacity=3)
    for action, *more in [("start",), ("cancel",), ("remove", ann), ("invite", [])]:
        with pytest.raises(NotTheOrganiser):
            getattr(actions, action)(event.pk, bob, *more)
    with pytest.raises(Refused, match="needs 3 players"):
        actions.start(event.pk, ann)
    players = rated_players(3)
    for player in players:
        actions.enter(event.pk, player)
    with pytest.raises(Refused, match="is full"):
        actions.enter(event.pk, bob)
    assert after_sweep(event).is_open
    assert actions.start(event.pk, ann).version == actions.start(event.pk, ann).version
    with pytest.raises(Refused, match="already started"):
        actions.leave(event.pk, players[0])


@pytest.mark.parametrize(("count", "status"), [(2, "cancelled"), (3, "running")])
def test_at_the_set_time_it_starts_or_is_cancelled(ann, count, status):
    event = organise(ann, start="at_time", starts_at=timezone.now() + timedelta(days=1))
    players = rated_players(count)
    for player in players:
        actions.enter(event.pk, player)
    assert after_sweep(event).is_open
    Tournament.objects.update(starts_at=timezone.now())
    assert after_sweep(event).status == status
    if status == "cancelled":
        assert (
            tournament_headlines(ann)
            == tournament_headlines(players[0])
            == ["The Cup was cancelled"]
        )
