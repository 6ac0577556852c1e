"""Allowing our own fighters, which are not tournament legal."""

import pytest

from games.errors import Refused
from games.models import Button, ButtonSet
from tests.support.games import button
from tests.support.tournaments import games_of, organise, rated_players, running
from tournaments import actions
from tournaments.allowed_and_dealt_buttons import allowed_in
from tournaments.organiser_settings import TournamentSettings
from tournaments.settings_in_words import button_rules

LEGAL, OURS, NEITHER = "Avis", "Lemke", "Changeling"


@pytest.mark.parametrize(
    ("legal_only", "originals", "allowed", "kind"),
    [
        (True, False, {LEGAL}, "tournament-legal"),
        (True, True, {LEGAL, OURS}, "tournament-legal or Port Dunnage"),
        (False, True, {OURS}, "Port Dunnage"),
        (False, False, {LEGAL, OURS, NEITHER}, "playable"),
    ],
)
def test_they_stand_beside_the_legal_buttons_or_alone(ann, legal_only, originals, allowed, kind):
    event = organise(ann, legal_only=legal_only, originals=originals)
    found = allowed_in(event).filter(name__in=[LEGAL, OURS, NEITHER])
    assert {each.name for each in found} == allowed
    assert button_rules(event)[0] == f"Any {kind} button is allowed."


def test_an_entrant_may_name_one_only_where_they_are_allowed(ann, bob):
    with pytest.raises(Refused, match="Lemke is not allowed"):
        actions.enter(organise(ann).pk, bob, [button(OURS)])
    event = running(ann, [bob, *rated_players(2)], [button(OURS)], originals=True)
    assert {seat.button.name for seat in games_of(event)[0].all_seats} == {OURS}


def test_a_tournament_of_them_alone_draws_only_them(ann):
    event = running(ann, rated_players(4), legal_only=False, originals=True, buttons="random")
    drawn = [seat.button.id for game in games_of(event) for seat in game.all_seats]
    assert [Button.objects.get(pk=pk).set.is_original for pk in drawn] == [True] * 4


def test_choosing_their_set_without_allowing_them_is_explained(db):
    sets = [ButtonSet.objects.get(name="Pier Nine")]
    assert "Allow the fighters" in TournamentSettings("Cup", sets=sets).problems()["sets"]
    assert TournamentSettings("Cup", sets=sets, originals=True).problems() == {}
