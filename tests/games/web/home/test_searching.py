"""Searching, filtering and sorting the lists of games, and what a row shows."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.portraits.addresses import portrait_url
from buttonmen import Auxiliary, Resign, Rules
from games.models import Game
from games.setup.actions import SeatRequest, create_game, withdraw
from games.web.home import views
from tests.support.games import button, challenge, duel, move, play
from tests.support.games_by_format import forming, seated
from tests.support.page_reading import count_queries, links, words

TURNS, LOBBY = "/games/your-turn/", "/games/open/"


def listed(reply):
    return [int(pk) for pk in re.findall(r'id="game-(\d+)"', reply.text)]


def row_of(game, reply):
    return re.search(rf'id="game-{game.pk}".*?</li>', reply.text, re.S)[0]


def changed(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)
    return game


@pytest.mark.parametrize("url", ["/", TURNS])
def test_a_game_is_found_by_opponent_button_description_or_number(ann, bob, cy, signed_in, url):
    plain, niles = duel(ann, bob), duel(cy, ann, ("Niles", "Avis"))
    cafe = changed(duel(ann, cy), description="Loser pays at the CAFÉ, 100%")
    duel(bob, cy)
    client = signed_in(ann)
    for text, expected in {
        "bO": [plain],
        "niles": [niles],
        "cy hammer": [cafe],
        "café": [cafe],
        "  cafe ": [cafe],
        "%": [cafe],
        f"#{niles.pk}": [niles],
        str(niles.pk): [niles],
        "ann": [],
        "soldiers": [],
    }.items():
        assert listed(client.get(url, {"q": text})) == [game.pk for game in expected], text


def test_each_filter_finds_its_games(ann, bob, cy, signed_in):
    won, lost = play(duel(ann, bob, wins=1)), play(duel(bob, ann, wins=1))
    if won.all_seats[0].result != "won":
        won, lost = lost, won
    solo = challenge(ann, Player.objects.computer("easy"))
    quick = changed(duel(ann, bob, move_time=timedelta(minutes=5)), occasion="The Cup")
    chaos = seated([ann, bob, cy], "chaos")
    Player.objects.filter(pk=bob.pk).update(is_bot=True)  # his games stay rated
    client = signed_in(ann)
    for query, expected in {
        "result=won": [won],
        "result=lost": [lost],
        "against=computer": [solo],
        "against=people": [won, lost, quick, chaos],
        "against=tournament": [quick],
        "format=chaos": [chaos],
        "clock=5&q=cup": [quick],
        "rated=no": [solo],
    }.items():
        assert set(listed(client.get(f"/?{query}"))) == {game.pk for game in expected}, query


def test_a_computers_character_is_shown_and_found_by_name(ann, signed_in):
    game = changed(challenge(ann, Player.objects.computer("easy")), occasion="The campaign")
    game.seats.filter(number=1).update(character_name="Knuckles")
    client = signed_in(ann)
    assert "Knuckles" in row_of(game, client.get("/", {"q": "knuck"}))
    assert listed(client.get("/", {"against": "tournament"})) == []


def test_each_order(ann, bob, cy, make_player, signed_in):
    first, second, third = (
        duel(ann, other, move_time=span).pk
        for other, span in [(cy, None), (make_player("al"), timedelta(1)), (bob, timedelta(7))]
    )
    Game.objects.filter(pk=second).update(changed_at=timezone.now() - timedelta(days=1))
    client = signed_in(ann)
    for order, expected in {
        "time": [second, third, first],
        "active": [third, first, second],
        "idle": [second, first, third],
        "opponent": [second, third, first],
        "newest": [third, second, first],
        "oldest": [first, second, third],
    }.items():
        for url in ("/", TURNS):
            assert listed(client.get(url, {"sort": order})) == expected, order


def test_a_search_is_kept_by_pages_tabs_and_redraws(ann, bob, cy, signed_in, monkeypatch):
    monkeypatch.setattr(views, "PAGE_LENGTH", 1)
    first, _, last = (duel(ann, other) for other in (bob, cy, bob))
    client = signed_in(ann)
    reply = client.get(TURNS, {"q": "bob", "sort": "newest"})
    assert listed(reply) == [last.pk]
    assert "Your turn 2 Waiting 0" in words(reply)
    assert 'href="/games/waiting/?q=bob&amp;sort=newest"' in reply.text
    redrawn = client.get(TURNS + links(reply)["Next"], headers={"HX-Request": "true"})
    assert listed(redrawn) == [first.pk]
    assert 'name="q"' not in redrawn.text


@pytest.mark.parametrize("url", ["/", TURNS])
def test_bad_input_is_kept_and_explained_and_the_rest_holds(ann, bob, cy, signed_in, url):
    duel(ann, bob)
    wanted, client = duel(ann, cy), signed_in(ann)
    for name in ("sort", "format", "clock", "rated", "against", "result"):
        reply = client.get(url, {name: "<b>odd", "q": "cy"})
        assert "“<b>odd”" in words(reply)
        assert 'value="cy"' in reply.text
        assert listed(reply) == [wanted.pk]
    reply = client.get(url, {"q": "x" * 101})
    assert "100 characters at most. That search was left out." in words(reply)
    assert f'value="{"x" * 101}"' in reply.text
    assert "Null characters" in words(client.get(url, {"q": "\0"}))
    assert listed(client.get(url, {"q": "9" * 100})) == []


def test_a_secret_button_is_found_only_by_its_player(ann, bob, signed_in):
    def secret(guest):
        places = [SeatRequest(bob, button("Hammer")), SeatRequest(guest, None)]
        return create_game(bob, places, Rules(), f"{Game.objects.count()}", secret_buttons=True).pk

    sent, posted, withdrawn = secret(ann), secret(None), secret(ann)
    withdraw(withdrawn, bob)
    client = signed_in(ann)
    assert listed(client.get("/", {"q": "bob"})) == [sent]
    assert listed(client.get(LOBBY, {"q": "bob"})) == [posted]
    for url in ("/", "/games/challenges/", "/games/finished/", LOBBY):
        assert listed(client.get(url, {"q": "hammer"})) == []
    assert set(listed(signed_in(bob).get("/", {"q": "hammer"}))) == {sent, posted}


def test_no_order_shows_a_secret_yes_to_an_auxiliary_die(ann, bob, signed_in):
    offers = [duel(ann, bob, ("(4) +(6)", "Avis"), move_time=timedelta(1)) for _ in range(2)]
    client = signed_in(ann)

    def orders():
        return [listed(client.get("/", {"sort": each})) for each in ("time", "active", "idle")]

    offers[1].seats.filter(player=bob).update(deadline=timezone.now())
    before = orders()
    move(offers[1], 1, Auxiliary(True))
    assert orders() == before
    assert before[0] == [game.pk for game in offers]


def test_the_search_is_offered_only_to_a_player_with_many_games(ann, bob, signed_in):
    client = signed_in(ann)
    for _ in range(views.MANY_GAMES - 1):
        duel(ann, bob)
    assert not any('name="q"' in client.get(url).text for url in ("/", TURNS))
    duel(ann, bob)
    assert all('name="q"' in client.get(url).text for url in ("/", TURNS))


def test_searching_more_games_takes_no_more_statements(ann, bob, signed_in):
    urls = [f"{url}?q=bob&sort=opponent&rated=yes" for url in ("/", "/games/challenges/", LOBBY)]
    counts = []
    for skill in ("Poison", "Shadow", "Speed"):
        duel(ann, bob), challenge(bob, None)
        limits = {"format": 1, "data": {"skill": skill}}
        changed(challenge(bob, ann, ("Avis", None)), stored_limits=limits)
        counts.append([count_queries(signed_in(ann), url) for url in urls])
    assert counts[1] == counts[2]


def test_a_row_shows_the_number_length_description_and_opponent(ann, bob, cy, signed_in):
    described = changed(duel(ann, bob, wins=2), description="<b>For lunch")
    team, posted = forming([ann, None, bob, cy], "tag-team"), challenge(ann, None)
    gone = move(duel(ann, cy), 0, Resign())
    reply = signed_in(ann).get("/")
    for part in (f"#{described.pk}", "First to 2", "&lt;b&gt;For lunch", portrait_url(bob)):
        assert part in row_of(described, reply)
    for part in ("3 rounds", portrait_url(cy), "+1"):  # a rival, and not the partner
        assert part in row_of(team, reply)
    assert portrait_url(None) in row_of(posted, reply)

    Player.objects.filter(pk=cy.pk).update(is_deleted=True, is_active=False)
    assert portrait_url(None) in row_of(gone, signed_in(ann).get("/"))


def test_a_long_home_page_links_down_to_its_ways_to_play(ann, bob, signed_in):
    for _ in range(8):
        duel(ann, bob)
    page = signed_in(ann).get("/").text
    for panel in ("find-opponent", "computer"):
        assert page.index(f'href="#{panel}"') < page.index(f'id="{panel}"')
