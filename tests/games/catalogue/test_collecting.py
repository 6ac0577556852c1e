"""Which buttons count as played and beaten, and where that shows."""

import re

import pytest

from games.catalogue.collecting import Collector
from games.models import Button, Game
from tests.support.games import button, duel, play, text
from tests.support.made_up_results import finished


def reached(player, goal, **options):
    found = Button.objects.filter(Collector(player, **options).has(goal))
    return sorted(found.values_list("name", flat=True))


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)


def test_a_real_game_counts_once_it_is_finished(ann, bob):
    game = duel(ann, bob, wins=1)
    assert reached(ann, "played") == []
    winner, loser = sorted(play(game).all_seats, key=lambda seat: seat.result != "won")
    assert (reached(ann, "played"), reached(bob, "played")) == (["Avis"], ["Hammer"])
    assert reached(winner.player, "beaten") == [loser.button.name]
    assert reached(loser.player, "beaten") == []


def test_a_team_beats_its_opponents_and_not_its_own_buttons(ann, bob, django_user_model):
    cy, dot = (django_user_model.objects.create(username=name) for name in ("Cy", "Dot"))
    finished([ann, bob, cy, dot], ["Avis", "Hammer", "Iago", "Niles"], format="teams")
    assert (reached(ann, "played"), reached(ann, "beaten")) == (["Avis"], ["Hammer", "Niles"])


def test_a_draw_beats_nobody(ann, bob):
    finished([ann, bob], outcome="drawn")
    assert (reached(ann, "played"), reached(ann, "beaten")) == (["Avis"], [])


@pytest.mark.parametrize("fields", [{"ending": "forfeit"}, {"buttons_each": 3}])
def test_a_forfeit_or_a_battle_royale_does_not_count(ann, bob, fields):
    change(finished([ann, bob]), **fields)
    assert reached(ann, "played") == reached(ann, "beaten") == []


def test_it_follows_a_renamed_button_and_forgets_a_deleted_one(ann, bob):
    finished([ann, bob])
    Button.objects.filter(name="Avis").update(name="Mavis")
    soldiers = button("Hammer").set
    button("Hammer").delete()
    Button.objects.create(name="Hammer", recipe="(4)", set=soldiers)
    assert (reached(ann, "played"), reached(ann, "beaten")) == (["Mavis"], [])
    assert Collector(ann).progress(soldiers.buttons.all()) == [("Soldiers", "soldiers", 13, 1, 0)]


@pytest.mark.parametrize(("goal", "gone"), [("played", "Avis"), ("beaten", "Hammer")])
def test_the_picker_and_catalogue_filter_by_it(ann, bob, signed_in, client, goal, gone):
    change(finished([ann, bob]), is_private=True)
    others = {each.name for each in button("Avis").set.buttons.all()} - {gone}
    own, catalogue = signed_in(ann), f"/buttons/?set=soldiers&not_yet={goal}"
    found = own.get(f"/search/buttons/?only_set=soldiers&not_yet={goal}").json()["buttons"]
    assert {each["name"] for each in found} == others
    assert {each.name for each in own.get(catalogue).context["page"]} == others
    assert f"Sign in to see the buttons that you have not yet {goal}." in client.get(catalogue).text


def test_a_sets_page_marks_them_for_the_viewer_alone(ann, bob, signed_in, client):
    finished([ann, bob])
    page = signed_in(ann).get("/sets/soldiers/").text
    cells = re.findall(r"<strong>(\w+)</strong>(.*?)</a>", page, re.DOTALL)
    marks = {name: re.findall(">(Played|Beaten)<", cell) for name, cell in cells}
    assert {name: each for name, each in marks.items() if each} == {
        "Avis": ["Played"],
        "Hammer": ["Beaten"],
    }
    assert "1 of 13 played" in page
    assert "played" not in client.get("/sets/soldiers/").text


def test_the_profile_leads_with_sets_under_way_and_hides_private_games(ann, bob, signed_in):
    finished([ann, bob], ["(7)", "(7)"])  # which completes a set of one
    finished([ann, bob], ["Avis", "Hammer"])

    def panel(viewer):
        page = text(signed_in(viewer).get("/stats/players/Ann/"))
        return re.search('id="collecting".*?</section>', page, re.DOTALL)[0]

    public = panel(bob)
    assert re.findall(r"<strong>([\w ]*\w)", public) == ["Soldiers", "Made up"]
    assert "2 played and 2 beaten" in public
    assert "1 set complete." in public
    change(finished([ann, bob], ["Iago", "Angel"]), is_private=True)
    assert panel(bob) == public
    assert "3 played and 3 beaten" in panel(ann)
