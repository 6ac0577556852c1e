"""Links in chat, in descriptions and at the table, and where following them ends."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Button, ButtonSet, Game
from tests.support.games import button, duel
from tests.support.games_by_format import seated
from tests.support.tournaments import organise


def end_of(client, kind, name):
    return client.get(f"/named/{kind}/", {"name": name}).url


def button_links(client, game):
    page = client.get(game.get_absolute_url()).text
    links = re.findall(r'class="button-link" href="([^"]+)">([^<]+)<', page)
    return {name: client.get(unescape(url)).get("Location") for url, name in links}


def rename(row, name):
    row.name = name
    row.save()


def test_a_name_leads_to_its_button_or_set_even_after_a_renaming(client, db):
    assert end_of(client, "button", " soja\u2019s  GUARDIANS") == "/buttons/sojas-guardians/"
    rename(button("Avis"), "Mavis")
    rename(ButtonSet.objects.get(name="Soldiers"), "Troops")
    assert end_of(client, "button", "Avis") == end_of(client, "button", "mavis") == "/buttons/avis/"
    assert end_of(client, "set", "Soldiers") == end_of(client, "set", "troops") == "/sets/soldiers/"


@pytest.mark.parametrize("name", ["Nobody", "", "\0", "x" * 5000])
def test_an_unknown_name_leads_to_a_page_for_finding_it(client, db, name):
    for kind, path in (("button", "/buttons/"), ("set", "/sets/")):
        response = client.get(f"/named/{kind}/", {"name": name, "id": name}, follow=True)
        assert (response.status_code, response.request["PATH_INFO"]) == (200, path)


def test_a_workshop_button_is_found_only_once_it_is_public(client, ann):
    own = Button.objects.create(author=ann, name="Mine", recipe="(4)")
    assert client.get(f"/named/button/?name=Mine&id={own.pk}").url == "/buttons/?q=Mine"
    Button.objects.filter(pk=own.pk).update(sharing="public")
    assert end_of(client, "button", "mine") == own.get_absolute_url()


def test_names_at_the_table_lead_to_the_buttons_that_were_played(client, ann, bob, cy):
    game, ring = duel(ann, bob), seated([ann, bob, cy], "chaos")
    rename(button("Avis"), "Mavis")
    rename(button("Kith"), "Avis")
    expected = {"Avis": "/buttons/avis/", "Hammer": "/buttons/hammer/"}
    assert button_links(client, game) == button_links(client, ring) == expected


def test_a_workshop_buttons_link_opens_for_those_who_may_see_it(client, ann, bob, signed_in):
    own = Button.objects.create(author=ann, name="Mine", recipe="(4) (6)")
    game, page = duel(ann, bob, ("Mine", "Hammer")), own.get_absolute_url()
    Button.objects.create(author=bob, name="Mine", recipe="(20)", sharing="public")
    rename(button("Kith"), "Mine")
    viewers = signed_in(ann), signed_in(bob), client

    def ends():
        return [button_links(viewer, game)["Mine"] for viewer in viewers]

    assert ends() == [page, None, None]
    assert "not shared with you" in client.get("/named/button/", {"id": own.pk}).text
    Button.objects.filter(pk=own.pk).update(sharing="public")
    assert ends() == [page] * 3
    own.delete()
    assert ends() == [None] * 3


def test_chat_and_descriptions_have_links_and_cost_the_table_no_statement(ann, bob, signed_in):
    game, client = duel(ann, bob), signed_in(ann)

    def table_after_saying(text):
        client.post(f"/games/{game.pk}/chat/", {"text": text})
        Game.objects.update(description=text, described_by=ann)
        with CaptureQueriesContext(connection) as statements:
            return client.get(game.get_absolute_url()).text, len(statements)

    table_after_saying("Hello")
    _, plain = table_after_saying("Good luck")
    page, marked = table_after_saying("@Bob [button=Kith] [position=9,2] [spoiler]Boo[/spoiler]")
    assert marked == plain
    assert page.count('href="/named/button/?name=Kith"') == 2
    assert "@Bob Kith Game 9, move 2 (spoiler)" in client.get("/").text


def test_a_tournaments_description_is_formatted(client, ann):
    event = organise(ann, description="**Rules**: bring [button=Avis]")
    assert "<strong>Rules</strong>: bring <a " in client.get(event.get_absolute_url()).text


def test_the_help_page_shows_each_example_with_its_result(client, db):
    page = client.get("/formatting/").text
    assert "<code>**bold** or [b]bold[/b]</code>" in page
    assert "<strong>bold</strong> or <strong>bold</strong>" in page
    assert 'class="die ' in page
