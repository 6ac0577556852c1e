"""The staff's announcement, and dismissing it."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from community.club.actions import announce
from tests.support.games import duel
from tests.support.moderation import appointed, penalise

EDIT = "/club/announcement/"


def sees(client, text):
    return text in client.get("/rules/formats/chaos/").text


def test_a_moderator_puts_it_up_and_takes_it_down(ann, signed_in, client):
    ann.is_moderator = True
    ann.save()
    signed_in(ann).post(EDIT, {"text": "Closed on Monday"})
    assert sees(client, "Closed on Monday")
    signed_in(ann).post(EDIT, {"text": "Closed on Monday", "take_down": ""})
    assert not sees(client, "Closed on Monday")


def test_a_muted_moderator_cannot_announce(make_player, signed_in, client):
    penalise(make_player("Dee", staff=True), muted := appointed("Mod"), "mute-24")
    page = signed_in(muted).post(EDIT, {"text": "Dee is unfair"})
    assert "A moderator has muted you" in page.text
    assert "Dee is unfair</textarea>" in page.text
    assert not sees(client, "Dee is unfair")


def test_a_player_dismisses_it_everywhere_and_a_visitor_in_one_browser(ann, bob, signed_in, client):
    announce("Closed on Monday")
    for browser in (signed_in(ann), client):
        assert browser.post(f"{EDIT}1/dismiss/", {"next": "/sets/"}).url == "/sets/"
    announce("Closed on Monday")  # a second tap
    assert not sees(signed_in(ann), "Closed on")
    assert not sees(client, "Closed on")
    assert sees(signed_in(bob), "Closed on")

    announce("Closed on Tuesday")
    for browser in (signed_in(ann), client):
        browser.post(f"{EDIT}1/dismiss/")  # from an old tab
        assert sees(browser, "Closed on Tuesday")


def test_it_costs_the_table_no_statement(ann, bob, signed_in):
    browser, address = signed_in(ann), duel(ann, bob).get_absolute_url()
    browser.get(address)
    with CaptureQueriesContext(connection) as before:
        browser.get(address)
    count = len(before)
    announce("Join @Bob in #1 with [button=Avis]")
    with CaptureQueriesContext(connection) as after:
        assert "Dismiss" in browser.get(address).text
    assert len(after) == count > 0
