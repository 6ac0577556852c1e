"""The picker's search on the server, and typing a button's name without JavaScript."""

import pytest

from buttonmen import Rules
from games.models import Button, ButtonSet, Game
from games.models.button_limits import ButtonLimits
from games.setup.actions import SeatRequest, create_game
from tests.support.games import button, text
from tests.support.tournaments import organise

SEARCH = "/search/buttons/"


@pytest.fixture
def client(ann, signed_in):
    return signed_in(ann)


def names(client, url=SEARCH, **query):
    return [each["name"] for each in client.get(url, query or None).json()["buttons"]]


def test_it_finds_by_name_set_skill_and_recipe_with_the_best_first(client):
    made_up = ButtonSet.objects.create(name="Café Noir")
    for name, recipe in [
        ("Al Zorb", "p(7)"),
        ("Zorba", "(7) (97)"),
        ("Zorb", "(3)"),
        ("Zoë", "(3)"),
    ]:
        Button.objects.create(name=name, recipe=recipe, set=made_up)
    assert names(client, q=" ZORB ") == ["Zorb", "Zorba", "Al Zorb"]
    assert names(client, q="cafe noir PÓISON") == ["Al Zorb"]
    assert names(client, q="(7) (97)") == ["Zorba"]
    assert names(client, q="zoe noir") == names(client, q="ZOË café") == ["Zoë"]
    assert names(client, q="noir %") == names(client, q="noir \N{COMBINING ACUTE ACCENT}") == []


def test_its_pages_hold_every_button_once(client):
    found, count = [], client.get(SEARCH, {"q": "poison"}).json()["count"]
    while page := names(client, q="poison", start=len(found)):
        found += page
    assert 40 < count == len(found) == len(set(found))
    assert client.get(SEARCH, {"q": "poison", "start": count + 5}).json()["count"] == count


def test_it_keeps_to_the_limits_and_shuffles_only_what_may_be_drawn(client):
    soldiers = button("Avis").set
    everyone = set(soldiers.buttons.values_list("name", flat=True))
    assert set(names(client, only_set=soldiers.pk)) == everyone
    assert names(client, only_set="soldiers", only_skill="Shadow") == []
    soldiers.buttons.exclude(name="Iago").update(in_random_draws=False)
    assert names(client, only_set=soldiers.pk, shuffle="true") == ["Iago"]


@pytest.mark.parametrize(
    "query",
    [{"q": "a" * 201}, {"q": "\0"}, {"start": "9" * 30}, {"not_yet": "x"}, {"only_set": "9" * 30}],
)
def test_a_bad_query_is_refused_with_its_cause(client, query):
    reply = client.get(SEARCH, query)
    assert reply.status_code == 400
    assert reply.json()["error"]


def test_a_public_button_is_found_but_neither_listed_nor_taken_for_its_namesake(client, ann, bob):
    public = Button.objects.create(name="Avis", recipe="(4)", author=bob, sharing="public")
    Button.objects.create(name="Avis hidden", recipe="(4)", author=bob)
    linked = Button.objects.create(name="Avis linked", recipe="(4)", author=bob, sharing="link")
    found = client.get(SEARCH, {"q": "avis"}).json()["buttons"]
    assert [each["group"] for each in found[:2]] == ["Soldiers", "Shared by Bob"]
    assert not {"Avis hidden", "Avis linked"} & {each["name"] for each in found}
    assert "Shared by Bob" not in client.get(SEARCH).text
    assert f'"{public.pk}" selected>Avis · (4)' in text(
        client.get(f"/games/new/?button={public.pk}")
    )
    assert "Avis linked" not in client.get(f"/games/new/?button={linked.pk}").text
    linked.link_holders.add(ann)
    assert names(client)[0] == "Avis linked"

    client.post("/games/new/", {"button_text": "avis", "wins_needed": 1})
    assert Game.objects.get().all_seats[0].button.set == "Soldiers"


def test_other_text_brings_the_form_back_with_its_matches_and_choices(client):
    last = Button.objects.playable().latest("pk")
    sent = {"button": last.pk, "opponent_button_text": "soldiers", "wins_needed": 1}
    page = text(client.post("/games/new/", sent))
    assert "Choose from the matches for “soldiers” in the list." in page
    assert '<optgroup label="Matches for “soldiers”"' in page
    assert f'value="{last.pk}" selected>{last.name} ·' in page

    page = text(client.post("/games/new/", sent | {"opponent_button_text": "qqq"}))
    assert "No button on offer matches “qqq”." in page
    assert 'name="opponent_button_text" value="qqq"' in page
    assert not Game.objects.exists()


def test_a_collection_is_typed_and_ticked_over_several_sendings(client, ann, bob):
    seats = [SeatRequest(bob, None), SeatRequest(None, None)]
    game = create_game(bob, seats, Rules(format="royale"), "key", ButtonLimits(), 3)
    url, last = f"/games/{game.pk}/join/", Button.objects.playable().latest("pk")
    page = text(client.post(url, {"button_text": f"{last.name}, hamme"}))
    assert f'value="{last.pk}" checked' in page
    assert "Matches for “hamme”" in page
    client.post(url, {"button": [last.pk, button("Hammer").pk], "button_text": "iago"})
    seat = game.seats.get(player=ann)
    seat.reveal()
    assert [each.name for each in seat.buttons] == [last.name, "Hammer", "Iago"]


def test_a_tournament_searches_only_what_it_allows(client, bob):
    event = organise(bob, sets=[button("Avis").set], banned=[button("Iago")])
    url = f"/tournaments/{event.pk}/buttons/search/"
    assert f'data-search-url="{url}"' in client.get(event.get_absolute_url()).text
    legal = {each.name for each in button("Avis").set.buttons.filter(tournament_legal=True)}
    assert set(names(client, url)) == legal - {"Iago"}
    page = text(client.post(f"/tournaments/{event.pk}/enter/", {"round_1_text": "ham"}))
    assert '<optgroup label="Matches for “ham”"' in page
    client.post(f"/tournaments/{event.pk}/enter/", {"round_1_text": "hammer"})
    assert event.entries.get(player__username="Ann").line_up == [button("Hammer").pk]
