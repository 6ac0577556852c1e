"""A bad filter spoils only the downloads that it applies to."""

import re
from html import unescape

import pytest

from tests.support.made_up_results import finished


@pytest.fixture(autouse=True)
def a_game(ann, bob):
    finished([ann, bob], rolls={4: [1, 2, 3, 4]})


@pytest.mark.parametrize(
    "address",
    [
        "players/Ann/?versus=Zed",
        "players/Ann/?versus=Ann",
        "players/?name=Zed&month=soon&pool=chess",
        "dice/?size=7",
        "buttons/?set=none&min_games=0",
        "buttons/avis/?format=chess",
        "sets-and-skills/?period=2",
    ],
)
def test_every_download_that_a_page_offers_works(client, address):
    page = client.get(f"/stats/{address}")
    queries = re.findall(r'class="download" href="(.*?)"', page.text)
    assert queries
    for query in queries:
        reply = client.get(page.wsgi_request.path + unescape(query))
        assert reply["Content-Type"].startswith("text/csv"), query


@pytest.mark.parametrize(
    ("page", "bad", "spoiled", "whole"),
    [
        ("players/Ann/", "versus=Zed", "head-to-head", "record"),
        ("players/", "month=soon", "monthly", "leaderboard"),
        ("dice/", "size=7", "face-counts", "sizes"),
    ],
)
def test_an_address_is_refused_only_for_its_own_filters(client, page, bad, spoiled, whole):
    url = f"/stats/{page}?csv="
    assert client.get(f"{url}{spoiled}&{bad}").status_code == 400
    assert client.get(f"{url}{whole}&{bad}").text == client.get(f"{url}{whole}").text
