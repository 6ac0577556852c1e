"""Buttons, statistics, tournaments and the reference."""

import re

from django.test import Client

from api.v1 import msgspec_fields
from api.v1.ninja_api import api
from tests.support.games import button, duel, play
from tests.support.made_up_results import counted, finished
from tests.support.tournaments import after_sweep, concede, organise


def test_buttons_are_found_and_paged(anns):
    soldiers = anns.get("/buttons?set=soldiers")
    assert (len(soldiers["items"]), soldiers["more"]) == (13, False)
    page = anns.get("/buttons?set=soldiers&offset=1&limit=2")
    assert page == {"items": soldiers["items"][1:3], "more": True}
    avis = anns.get(f"/buttons/{button('Avis').pk}")
    assert (avis["recipe"], avis) == ("(4) (4) (10) (12) (X)", soldiers["items"][0])
    assert avis["special"] is None


def test_buttons_are_filtered_by_what_is_not_yet_played_or_beaten(anns, bob):
    finished([anns.player, bob], ["Avis", "Hammer"])
    soldiers = set(anns.ids("/buttons?set=soldiers"))
    for goal, name in [("played", "Avis"), ("beaten", "Hammer")]:
        assert soldiers - set(anns.ids(f"/buttons?set=soldiers&not_yet={goal}")) == {
            button(name).pk
        }


def test_a_finished_game_shows_in_every_statistic(anns, bob):
    game = play(duel(anns.player, bob, wins=1))
    counted()
    wins = int(game.seats.get(number=0).result == "won")
    avis, hammer = button("Avis").pk, button("Hammer").pk
    rates = [(each["id"], each["wins"]) for each in anns.get("/stats/buttons")["items"]]
    assert rates == [(avis, wins), (hammer, 1 - wins)]
    against = {"id": hammer, "name": "Hammer", "games": 1, "wins": wins}
    assert anns.get(f"/stats/buttons/{avis}")["items"] == [against]
    profile, leaders = anns.get("/players/Ann"), anns.get("/stats/players")["items"]
    assert profile["records"] == [{"format": "duel", "games": 1, "wins": wins, "draws": 0}]
    assert leaders[1 - wins]["rating"] == profile["ratings"][0]["rating"] != 1500


def test_a_tournament_is_entered_followed_and_left(anns, bobs, cys, make_player):
    invitee = make_player("Di")
    event = organise(invitee, [anns.player], capacity=3, format="round_robin")
    path = f"/tournaments/{event.pk}"
    assert anns.ids("/tournaments?status=open") == [event.pk]
    assert anns.post(f"{path}/withdraw")["your_entry"]["status"] == "declined"
    anns.post(f"{path}/enter", {"buttons": ["Avis"]})
    entry = anns.post(f"{path}/line-up", {"buttons": ["Niles"]})["your_entry"]
    assert [each["name"] for each in entry["line_up"]] == ["Niles"]
    assert "Niles" not in str(bobs.get(path))
    bobs.get(f"{path}/rounds/1", 404)

    bobs.post(f"{path}/enter")
    assert cys.post(f"{path}/enter")["status"] == "running"
    concede(after_sweep(event))
    [match] = (each for each in cys.get(f"{path}/rounds/1")["items"] if each["game"])
    assert {match["first"]["result"], match["second"]["result"]} == {"won", "lost"}
    leader = cys.get(path)["standings"][0]
    assert (leader["rank"], leader["losses"], leader["entrant"]["winner"]) == (1, 0, False)
    left = anns.post(f"{path}/withdraw")
    assert (left["your_entry"]["status"], len(left["standings"])) == ("withdrawn", 3)


def test_no_shape_of_ours_has_the_name_of_one_of_the_librarys():
    assert (
        not api.get_openapi_schema()["components"]["schemas"].keys()
        & msgspec_fields.schemas().keys()
    )


def test_the_reference_lists_every_call_and_every_shape_that_it_links_to(db):
    visitor = Client()
    page, paths = visitor.get("/api/v1/", follow=True).text, visitor.get("/api/v1/openapi.json")
    calls = {
        (method.upper(), path.removeprefix("/api/v1"))
        for path, methods in paths.json()["paths"].items()
        for method in methods
    }
    assert set(re.findall(r">(GET|POST)</b> (\S+)</code>", page)) == calls
    assert {"Position", "Attack"} < set(re.findall(r'href="#(\w+)"', page))
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))
    assert "may have 10 sockets open" in page
    assert "600 calls, which refills by 10 a second and by 20 for each move" in page
    assert "4401" in page
    assert "[integer, integer] | null" in page
