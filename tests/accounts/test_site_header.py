"""The header's link to one's own profile, or to signing up or in."""

import re

import pytest

from accounts.portraits.addresses import portrait_url


def header(response):
    return re.search(r'<header class="masthead">.*?</header>', response.text, re.DOTALL)[0]


def outside_the_menu(response):
    return re.sub(r'<div id="menu".*?</div>', "", header(response), flags=re.DOTALL)


@pytest.mark.parametrize("path", ["/", "/buttons/", "/stats/", "/no-such-page/"])
def test_a_players_profile_is_one_tap_away(ann, signed_in, path):
    row = outside_the_menu(signed_in(ann).get(path))
    assert 'href="/stats/players/Ann/" aria-label="Your profile"' in row
    assert portrait_url(ann) in row


@pytest.mark.parametrize("path", ["/", "/buttons/", "/no-such-page/"])
def test_a_guest_is_offered_signing_up_instead(guest, signed_in, path):
    page = signed_in(guest).get(path)
    assert ">Sign up</a>" in outside_the_menu(page)
    assert ">Sign in</a>" in header(page)
    assert not re.search("Your profile|Inbox|/accounts/email/", header(page))


def test_a_visitor_signs_in_and_comes_back(db, client):
    assert 'href="/accounts/login/?next=/buttons/">Sign in' in header(client.get("/buttons/"))
