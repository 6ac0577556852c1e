"""A player's private notes on a game."""

import pytest
from django.contrib import admin

from buttonmen import Resign
from games.models import Notes
from games.notes import merge_notes, notes_of, save_notes
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient
from tests.support.games import (
    duel,
    move,
    run_concurrently,
    snapshot_games,
    text,
    without_volatile_parts,
)
from tests.support.players import PASSWORD


@pytest.fixture
def game(ann, bob):
    return duel(ann, bob)


@pytest.fixture
def save(game, ann, signed_in):
    """Post Ann's notes as the page's form does, or as the script does."""
    browser = signed_in(ann)

    def post(typed, base="", by_script=False):
        headers = {"HX-Request": "true"} if by_script else {}
        fields = {"text": typed, "base": base}
        return browser.post(f"/games/{game.pk}/notes/", fields, follow=True, headers=headers)

    return post


def test_notes_are_kept_at_the_table_and_after_the_end(game, save, ann, signed_in):
    assert "Saved." in text(save("\r\nX at 4\r\n</textarea>"))
    move(game, 1, Resign())
    page = signed_in(ann).get(game.get_absolute_url())
    assert ">\n\nX at 4\n&lt;/textarea&gt;</textarea>" in page.text

    save("Lost", base="\r\nX at 4\r\n</textarea>")
    assert notes_of(game, ann) == "Lost"
    save(" ", base="Lost")
    assert not Notes.objects.exists()


def test_nobody_else_can_tell(game, save, ann, bob, cy, signed_in, client):
    browsers, api, responder = (
        [signed_in(bob), signed_in(cy), client],
        ApiClient(bob),
        Responder("Bob"),
    )
    pages = [game.get_absolute_url() + page for page in ("", "replay/", "record.json")]

    def received():
        shown = [text(browser.get(page)) for browser in browsers for page in pages]
        return [
            *map(without_volatile_parts, shown),
            api.get(f"/games/{game.pk}"),
            responder.load(game.pk),
            snapshot_games(),
        ]

    received()  # the first visit marks the game as seen
    before = received()
    save("Bluff with the d20")
    assert notes_of(game, ann) == "Bluff with the d20"
    assert received() == before
    assert "Bluff" not in text(browsers[0].get(f"/games/{game.pk}/notes/"))
    assert not admin.site.is_registered(Notes)


def test_a_guest_keeps_notes_and_takes_them_to_an_account(guest, ann, signed_in):
    browser = signed_in(guest)
    table = browser.post("/play/").url
    browser.post(f"{table}notes/", {"text": "Small dice first"})
    assert "Small dice first" in text(browser.get(table))
    browser.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert list(Notes.objects.values_list("player", "text")) == [(ann.pk, "Small dice first")]


@pytest.mark.parametrize(
    ("typed", "base", "saved", "merged"),
    [
        ("b", "a", "a", "b"),
        ("", "a", "a", ""),
        ("a", "a", "", ""),  # nothing was changed here
        ("a\nb", "a", "a\nb", "a\nb"),  # sent twice
        ("a long one", "", "a lo", "a long one"),  # the last reply was lost
        ("a\nb", "a", "a\nc", "a\nb\nc"),
        ("", "a", "a\nc", "c"),
        ("note", "", "x\nno", "note\nx\nno"),
    ],
)
def test_no_line_from_another_tab_is_lost(typed, base, saved, merged):
    assert merge_notes(typed, base=base, saved=saved) == merged


def test_a_second_tab_is_told_what_was_added(save):
    save("first")
    reply = save("second", by_script=True).json()
    assert reply["text"] == reply["base"] == "second\nfirst"
    assert "also changed somewhere else" in reply["message"]


def test_two_saves_at_one_instant_are_both_kept(transactional_db, game, ann):
    run_concurrently(*(lambda word=word: save_notes(game, ann, word, base="") for word in "ab"))
    assert sorted(notes_of(game, ann).split()) == ["a", "b"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("🎲" * 2001, "2,000 characters, and this has 2,001"), ("a\0b", "U+0000")],
    ids=["long", "null"],
)
def test_a_refusal_names_the_cause_and_keeps_the_text(save, typed, reason):
    page = save(typed)
    assert page.status_code == 409
    assert reason in text(page)
    assert f"{typed}</textarea>" in text(page)
    assert not Notes.objects.exists()


def test_two_tabs_that_are_too_long_together_can_be_shortened(game, save, ann):
    save("a" * 2000)
    refused = save("b", by_script=True)
    assert (refused.status_code, refused.json()["text"]) == (409, "b\n" + "a" * 2000)
    save("b\naaa", base=refused.json()["base"])
    assert notes_of(game, ann) == "b\naaa"
