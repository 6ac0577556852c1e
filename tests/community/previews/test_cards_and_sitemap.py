"""What messengers and search engines are shown."""

import re
from html import unescape
from io import BytesIO
from urllib.parse import urlsplit

from django.conf import settings
from PIL import Image

from accounts.models import Player
from community.club.actions import save_settings
from community.models.forum import Board, Thread
from games.models import Button, Game, Seat
from stats.models import Rating
from tests.support.games import button, challenge, duel
from tests.support.games_by_format import seated
from tests.support.players import store_player
from tests.support.tournaments import organise
from tournaments.queries.overview import overview


def card(client, path):
    found = re.findall(r'property="og:([\w:]+)" content="([^"]*)"', client.get(path).text)
    return {name: unescape(content) for name, content in found}


def picture(client, path):
    address = card(client, path)["image"]
    assert address.startswith(settings.SITE_URL)
    return client.get(urlsplit(address).path).content


def addresses(client, path):
    found = re.findall("<loc>(.*?)</loc>", client.get(path).text)
    return [re.sub("^https?://[^/]+", "", each) for each in found]


def link_to(game):
    """Make the challenge a private one by link, and return the link."""
    game.seats.filter(number=1).update(player=None, stored_buttons=None)
    Game.objects.filter(pk=game.pk).update(link_key=f"key{game.pk}", is_private=True)
    return f"/challenge/key{game.pk}/"


def test_public_pages_have_cards_with_pictures_of_their_own(client, ann, bob, cy):
    game, ring = duel(ann, bob), seated([ann, bob, cy, *map(store_player, "DE")], "chaos")
    assert card(client, f"/games/{game.pk}/replay/")["title"] == "Ann against Bob"
    assert "Avis and Hammer" in card(client, game.get_absolute_url())["description"]
    assert card(client, "/buttons/avis/")["description"].startswith("(4) (4) (10) (12) (X)")
    paths = ("/rules/", "/buttons/avis/", game.get_absolute_url(), ring.get_absolute_url())
    pictures = {picture(client, path) for path in paths}
    assert len(pictures) == 4
    for image in map(Image.open, map(BytesIO, pictures)):
        assert (image.format, image.size) == ("PNG", (1200, 630))


def test_a_tournaments_card_has_its_name_and_terms(client, ann):
    event = organise(ann, name="Winter League")
    shown = card(client, event.get_absolute_url())
    assert (shown["title"], shown["description"]) == ("Winter League", overview(event).outline)


def test_nothing_private_has_a_picture_even_for_its_owner(ann, bob, signed_in):
    game, client = duel(ann, bob), signed_in(ann)
    Game.objects.update(is_private=True)
    own = Button.objects.create(author=ann, name="Mine", recipe="(4)")
    plain = picture(client, "/rules/")
    assert "Ann" not in str(card(client, game.get_absolute_url()))
    assert picture(client, own.get_absolute_url()) == plain
    for pk in (game.pk, 10**30):
        assert client.get(f"/previews/games/{pk}.png").content == plain


def test_a_challenge_link_has_a_card_until_it_is_used(client, ann, bob):
    link = link_to(challenge(ann, bob))
    shown = card(client, link)
    assert shown["title"] == "Ann challenges you"
    assert "With Avis." in shown["description"]
    assert picture(client, link) != picture(client, "/rules/")
    Seat.objects.filter(player=None).update(player=bob)
    assert "Ann" not in str(card(client, link))
    assert client.get(urlsplit(shown["image"]).path).content == picture(client, "/rules/")


def test_a_secret_button_changes_no_card_or_link(client, ann, bob):
    link, seen = link_to(challenge(ann, bob)), set()
    for name in ("Avis", "Kith"):
        seat = Seat.objects.get(number=0)
        seat.stored_buttons = None
        seat.choose([button(name).copy()], in_secret=True)
        seat.save()
        seen.add((str(card(client, link)), picture(client, link)))
        assert name not in client.get(link).text
    assert len(seen) == 1


def test_the_sitemap_lists_pages_that_open_and_nothing_private(client, ann, bob, cy):
    own = Button.objects.create(author=ann, name="Mine", recipe="(4)")
    board = Board.objects.create(name="Talk")
    shown, *_ = (
        Thread.objects.create(board=board, title="Hello", **fields)
        for fields in ({"post_count": 1}, {}, {"post_count": 1, "subject": "button", "button": own})
    )
    Rating.objects.bulk_create(Rating(player=p, pool="duel", mu=0, sigma=1) for p in (ann, bob))
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    assert f"Sitemap: {settings.SITE_URL}/sitemap.xml" in client.get("/robots.txt").text
    sections = {path: addresses(client, path) for path in addresses(client, "/sitemap.xml")}
    assert sections["/sitemap-players.xml"] == ["/stats/players/Ann/"]
    assert sections["/sitemap-threads.xml"] == [shown.get_absolute_url()]
    assert "/buttons/avis/" in str(sections)
    assert "/buttons/mine" not in str(sections)
    for paths in sections.values():
        assert all(client.get(path).status_code == 200 for path in paths[:1] + paths[-1:])


def test_many_players_are_split_among_files(client, db, django_assert_num_queries):
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(1001))
    Rating.objects.bulk_create(Rating(player=each, pool="duel", mu=0, sigma=1) for each in players)
    assert "/sitemap-players.xml?p=2" in addresses(client, "/sitemap.xml")
    with django_assert_num_queries(2):
        assert addresses(client, "/sitemap-players.xml?p=2") == ["/stats/players/p1000/"]
    for page in ("3", "x", "9" * 30):
        assert client.get(f"/sitemap-players.xml?p={page}").status_code == 404


def test_a_site_for_members_has_its_name_and_no_more(client, db):
    save_settings({"name": "Dice & Co", "visitors_may_look": False}, revision=0)
    assert client.get("/robots.txt").text.split() == ["User-agent:", "*", "Disallow:", "/"]
    assert client.get("/sitemap.xml").status_code == 302
    shown = card(client, "/accounts/login/")
    assert (shown["site_name"], "image" in shown) == ("Dice & Co", False)
