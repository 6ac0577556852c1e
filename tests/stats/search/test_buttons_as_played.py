"""Finished games show a button as it was played, whatever has become of it since."""

import pytest

from accounts.suspension_and_deletion import delete_account
from games.catalogue.workshop import change_button, create_button, delete_button
from games.setup.actions import take_seat
from stats.models import Result
from tests.support.csv_downloads import columns
from tests.support.games import button, challenge, play
from tests.support.made_up_results import counted, finished
from tests.support.page_reading import words

GAMES = "/stats/games/"


def found(client, name):
    rows = columns(client, f"{GAMES}?button={name}&csv=games", "game", "buttons")
    return [(int(game), played) for game, played in rows]


@pytest.mark.parametrize("is_counted_first", [True, False])
@pytest.mark.parametrize("fate", ["renamed", "deleted"])
def test_a_workshop_button_keeps_its_name(client, signed_in, ann, bob, fate, is_counted_first):
    own = create_button(bob, "Émile", "(4) (20)")
    game = play(take_seat(challenge(ann, bob, ("Avis", None), wins=1).pk, bob, own))
    if is_counted_first:
        counted()
    if fate == "renamed":
        change_button(bob, own.pk, "Other", "(6)")
    else:
        delete_button(bob, own.pk)
    counted()
    for page in (GAMES, "/stats/players/Ann/", "/stats/players/Bob/"):
        assert "Bob Émile" in words(client.get(page))
    assert found(signed_in(bob), "éMILE") == found(client, "Émile") == [(game.pk, "Émile")]


def test_only_its_owner_can_search_by_a_name_that_it_has_not_played_as(client, signed_in, ann, bob):
    own = create_button(ann, "Old", "(4)")
    game = finished([ann, bob], [own, "Avis"])
    change_button(ann, own.pk, "New", "(4)")
    assert found(signed_in(ann), "New") == [(game.pk, "Old")]
    assert "New" in signed_in(ann).get("/search/button-names/?q=new").json()["names"]
    for outsider in (client, signed_in(bob)):
        assert "There is no button called “New”" in words(outsider.get(f"{GAMES}?button=New"))
        assert "New" not in outsider.get("/search/button-names/?q=new").json()["names"]


def test_games_under_a_name_and_of_its_present_holder_come_in_one_order(signed_in, ann, bob):
    first, second = create_button(ann, "One", "(4)"), create_button(ann, "Two", "(6)")
    games = [finished([ann, bob], [each, "Avis"]).pk for each in (first, second, first)]
    delete_button(ann, first.pk)
    games.append(finished([ann, bob], [change_button(ann, second.pk, "One", "(6)"), "Avis"]).pk)
    assert found(signed_in(ann), "One") == list(
        zip(games[::-1], ["One", "One", "Two", "One"], strict=True)
    )


def test_a_profile_keeps_buttons_that_have_left_the_catalogue(client, ann, bob):
    finished([ann, bob], ["Avis", "Hammer"])
    finished([bob, ann], ["Kith", "Avis"])
    button("Avis").delete()
    withdrawn = button("Kith")
    withdrawn.set, withdrawn.author, withdrawn.name = None, bob, "Mine now"
    withdrawn.save()
    url, record = "/stats/players/Ann/?csv=", ("button", "games", "wins")
    assert columns(client, f"{url}with", *record) == [("Avis", "2", "1")]
    assert columns(client, f"{url}against", *record) == [("Hammer", "1", "1"), ("Kith", "1", "0")]


def test_a_deleted_players_name_goes_from_their_buttons(client, ann, bob):
    own = create_button(ann, "Ann's Best", "(4)")
    game = finished([ann, bob], [own, "Avis"])
    delete_account(ann)
    name = f"Workshop button {own.pk}"
    assert found(client, name) == [(game.pk, name)]
    assert not Result.objects.filter(played_as__contains="ann").exists()
