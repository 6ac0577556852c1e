"""Pages that choose a button or a set do not grow with the catalogue."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Button, ButtonSet, Game
from tests.support.games import challenge
from tests.support.large_catalogue import grow_catalogue
from tests.support.tournaments import organise
from tournaments.models import Tournament


def weigh(client, url):
    with CaptureQueriesContext(connection) as statements:
        page = client.get(url)
    assert page.status_code == 200, url
    return len(page.content), len(statements)


def test_size_and_statements_do_not_grow(ann, bob, signed_in):
    client = signed_in(ann)
    urls = [
        *("/games/new/", "/search/buttons/?q=a", "/lab/", "/games/open/", "/tournaments/new/"),
        *("/buttons/", "/sets/", "/stats/match-ups/", "/stats/games/"),
        challenge(bob, ann, ("Avis", None)).get_absolute_url(),
        organise(bob).get_absolute_url(),
    ]
    grow_catalogue(Button.objects.count() + 600, set_size=3)
    weigh(client, "/games/new/")  # a session's first request also records the visit
    before = [weigh(client, url) for url in urls]
    grow_catalogue(Button.objects.count() + 900, set_size=3)
    for url, (size, statements) in zip(urls, before, strict=True):
        size_now, statements_now = weigh(client, url)
        assert size_now < size * 1.03, url
        assert statements_now <= statements, url


def test_among_very_many_sets_one_is_typed_by_name(ann, signed_in):
    client, soldiers = signed_in(ann), ButtonSet.objects.get(name="Soldiers")
    assert '<select name="only_set"' in client.get("/games/new/").text
    grow_catalogue(Button.objects.count() + 150, set_size=1)
    page = client.get(f"/games/new/?only_set={soldiers.pk}").text
    assert 'name="only_set" value="Soldiers"' in page
    assert client.get("/search/set-names/?q=SOLDIERS").json()["names"][0] == "Soldiers"
    assert client.get("/buttons/?set=SOLDIERS").context["page"][0].set == soldiers

    sent = {"button": "random", "wins_needed": 1}
    assert (
        "no set called “Soldier”" in client.post("/games/new/", sent | {"only_set": "Soldier"}).text
    )
    client.post("/games/new/", sent | {"only_set": "soldiers "})
    assert Game.objects.get().limits.set == soldiers.pk

    plan = {"name": "Cup", "format": "swiss", "capacity": 4, "start": "when_full"}
    plan |= {"seeding": "random", "wins_needed": 1, "buttons": "chosen", "sets": "soldiers"}
    client.post("/tournaments/new/", plan | {"move_time": 1440, "token": "t"})
    assert list(Tournament.objects.get().sets.all()) == [soldiers]
