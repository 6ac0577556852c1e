"""The page of play preferences."""

import re

from accounts.models import Player
from tests.support.page_reading import links

PLAY = "/accounts/play/"
FIELDS = ["confirms_attacks", "passes_automatically", "goes_to_next_game", "wants_hints"]


def ticked(page):
    return re.findall(r'name="(\w+)"(?: value="(\w+)")?[^>]* checked', page.text)


def test_choices_are_saved_and_shown_again(ann, bob, signed_in):
    client = signed_in(ann)
    usual = [("confirms_attacks", ""), ("wants_hints", ""), ("challenges", "ask")]
    assert ticked(client.get(PLAY)) == [*usual, ("messages_from", "anyone")]

    sent = {"passes_automatically": "on", "goes_to_next_game": "on", "challenges": "refuse"}
    sent |= {"challenges_only_from_followed": "on", "messages_from": "nobody"}
    page = client.post(PLAY, sent, follow=True)

    assert [name for name, _ in ticked(page)] == list(sent)
    assert list(Player.objects.order_by("pk").values_list(*FIELDS, "challenges")) == [
        (False, True, True, False, "refuse"),
        (True, False, False, True, "ask"),
    ]


def test_a_bad_choice_saves_nothing_and_keeps_the_rest(ann, signed_in):
    page = signed_in(ann).post(PLAY, {"passes_automatically": "on", "challenges": "maybe"})
    assert "Choose one of these three." in page.text
    assert ticked(page) == [("passes_automatically", "")]
    assert not Player.objects.get().passes_automatically


def test_each_account_page_is_private_and_leads_to_all_the_others(client, ann, signed_in):
    own = signed_in(ann)
    nav = re.search(r'<nav aria-label="Your account">.*?</nav>', own.get(PLAY).text, re.DOTALL)
    pages = re.findall(r'href="(.*?)"', nav[0])
    assert PLAY in pages
    for address in pages:
        page = own.get(address)
        assert set(pages) <= set(links(page).values())
        assert f'href="{address}" aria-current' in page.text
        assert client.get(address).url.startswith("/accounts/login/")
