"""Line-ups, drawn buttons and handicaps in tournaments."""

import msgspec
import pytest

from games.errors import Refused
from games.models import ButtonSet
from games.setup.actions import rematch
from stats.counting.rebuild import rebuild_totals
from stats.models import Strength
from tests.support.composed_mail import composed_mail
from tests.support.games import button, play
from tests.support.made_up_results import counted
from tests.support.page_reading import words
from tests.support.tournaments import (
    after_sweep,
    concede,
    games_of,
    organise,
    rated_players,
    running,
)
from tournaments import actions
from tournaments.queries import overview


def names(event):
    return [seat.button.name for game in games_of(event) for seat in game.all_seats]


def test_a_line_up_is_secret_editable_and_made_up_when_it_runs_out(ann):
    avis, hammer, niles = map(button, ["Avis", "Hammer", "Niles"])
    players = rated_players(4)
    event = running(ann, players, [avis, hammer], format="round_robin", new_each_round=True)
    assert names(event) == ["Avis"] * 4
    assert b"Hammer" not in msgspec.json.encode(overview(event))
    for wrong, why in [
        ([avis], "already"),
        ([niles] * 2, "twice"),
        ([button("(4)")], "not allowed"),
    ]:
        with pytest.raises(Refused, match=why):
            actions.change_buttons(event.pk, players[0], wrong)
    actions.change_buttons(event.pk, players[0], [niles])
    assert names(concede(event)) == ["Niles", "Hammer", "Hammer", "Hammer"]
    concede(event)
    assert [len(set(each.used)) for each in event.entries.all()] == [3] * 4


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("how", ["random", "same"])
def test_drawn_buttons(ann, how, is_new):
    avis = button("Avis")
    settings = {"sets": [avis.set], "banned": [avis], "new_each_round": is_new}
    event = concede(running(ann, rated_players(4), format="swiss", buttons=how, **settings))
    used = [each.used for each in event.entries.all()]
    assert {len(each) for each in used} == {1 + is_new}
    assert set(names(event)) <= {each.name for each in avis.set.buttons.all()} - {"Avis"}
    assert how == "random" or used == [used[0]] * 4


def test_a_button_that_is_switched_off_stalls_nothing(ann):
    avis = button("Avis")
    event = running(ann, rated_players(4), [avis], format="round_robin", sets=[avis.set])
    ButtonSet.objects.filter(pk=avis.set_id).update(enabled=False)
    assert len(drawn := names(concede(event))) == 4
    assert "Avis" not in drawn
    ButtonSet.objects.update(enabled=False)
    assert concede(event).status == "cancelled"


@pytest.mark.parametrize(("games", "needed"), [(9, (1, 1)), (10, (2, 1))])
def test_a_handicap_needs_evidence_is_shown_and_stays_out_of_rates(ann, signed_in, games, needed):
    avis, hammer = button("Avis"), button("Hammer")
    Strength.objects.create(button=avis, strength=0.5, games=games)
    Strength.objects.create(button=hammer, strength=0, games=50)
    event, players = organise(ann, capacity=3, handicap=True), rated_players(3)
    for player, choice in zip(players, [avis, avis, hammer], strict=True):
        actions.enter(event.pk, player, [choice])
    (game,) = games_of(after_sweep(event))
    assert game.rules.wins_needed == needed
    client, url = signed_in(players[1]), game.get_absolute_url()
    shown = [words(client.get(each)) for each in ["/", url, f"{url}replay/"]]
    for text in [*shown, composed_mail(players[1]).body]:
        assert ("P2 needs 2 rounds to win, and P3 needs 1" in text) == (needed == (2, 1))
    game = play(game)
    counted()
    rebuild_totals()
    assert {each.for_buttons for each in counted()} == {needed == (1, 1)}
    assert rematch(game, players[1], swapped=True).rules.wins_needed == needed[::-1]
