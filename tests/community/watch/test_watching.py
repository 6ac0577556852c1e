"""The list of games to watch, the front page's game, and the small tables that pages fetch."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import Block, Player
from community.watch import views
from community.watch.queries import public_games_under_way
from games.models import Button, Game
from stats.models import Rating
from tests.support.games import at_attack, challenge, duel, fresh, play, text
from tests.support.games_by_format import seated

SHORT = ("(4) (6)", "(8) (10)")


def listed(client, **filters):
    return [int(pk) for pk in re.findall(r"#(\d+) · ", client.get("/watch/", filters).text)]


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)
    return fresh(game)


def leave_idle(game):
    return change(game, changed_at=timezone.now() - timedelta(hours=2))


def next_table(page):
    found = re.search(r'data-next="([^"]+)"', page)
    return found and found[1]


def test_an_empty_site_shows_nobody(client, db):
    assert "No public game is in progress" in client.get("/watch/").text
    assert "featured-game" not in client.get("/").text


def test_only_public_games_in_progress_are_listed_latest_first(client, ann, bob, guest, signed_in):
    newer, older = duel(ann, bob), leave_idle(duel(ann, bob))
    challenge(ann, bob)
    change(duel(ann, bob), is_private=True)
    change(duel(ann, bob), status="finished")
    change(duel(ann, bob), host=guest)
    assert listed(client) == listed(signed_in(ann)) == [newer.pk, older.pk]
    assert client.get("/watch/").text.count(">Live<") == 1


def test_filters(client, ann, bob, cy):
    first, second = duel(ann, bob), change(duel(bob, cy, ("Kith", "Hammer")), rated=False)
    ring = seated([ann, bob, cy], "chaos")
    Rating.objects.create(player=ann, pool="duel", mu=0, sigma=1, rating=1700, provisional=False)
    Rating.objects.create(player=cy, pool="team", mu=0, sigma=1, rating=1600)
    assert listed(client, player="ANN") == [ring.pk, first.pk]
    assert listed(client, button="kith") == listed(client, rated="no") == [second.pk]
    assert listed(client, format="chaos") == [ring.pk]
    assert listed(client, rating=1600) == [ring.pk, first.pk]
    assert listed(client, rating=1700) == [first.pk]
    assert listed(client, player="cy", button="Hammer", format="duel") == [second.pk]
    assert listed(client, player="ann", button="Kith") == []
    words = " ".join(strip_tags(client.get("/watch/").text).split())
    assert "Ann 1700 vs Bob Avis against Hammer" in words


@pytest.mark.parametrize("typed", ["Nobody", "\0", "9" * 500])
def test_a_bad_filter_is_reported_and_left_out(client, ann, bob, typed):
    game, filters = duel(ann, bob), dict.fromkeys([*views.FILTER_ORDER, "page"], typed)
    assert listed(client, **filters) == [game.pk]
    assert client.get("/watch/", filters).text.count("That filter was left out") == 6


def test_a_block_hides_games_both_ways(ann, bob, cy, signed_in, make_player):
    dee = make_player("Dee")
    anns, cys = duel(ann, bob), duel(cy, dee)
    Block.objects.create(player=ann, blocked=cy)
    assert (listed(signed_in(ann)), listed(signed_in(cy))) == ([anns.pk], [cys.pk])
    assert list(public_games_under_way([ann, dee], bob)) == [cys, anns]
    assert list(public_games_under_way([dee], ann)) == list(public_games_under_way([], ann)) == []


def test_rows_of_any_format_take_three_statements(ann, bob, cy, django_assert_num_queries):
    duel(ann, bob)
    seated([ann, bob], "royale")
    seated([ann, bob, ann, bob], "tag-team")
    seated([ann, bob, cy], "chaos")
    with django_assert_num_queries(3):
        games = public_games_under_way([ann], cy)[:10]
        rows = render_to_string("community/watch/_games.html", {"games": games})
    assert rows.count("<li>") == 4
    assert "Choosing buttons" in rows
    assert "Ann, Bob and Cy" in rows
    assert "<strong>Ann against Bob</strong>" in rows  # the tag teams


def test_a_long_list_has_pages_and_an_end(client, ann, bob, monkeypatch):
    monkeypatch.setattr(views, "PAGE_LENGTH", 2)
    monkeypatch.setattr(views, "MAX_GAMES_LISTED", 3)
    games = [duel(ann, bob).pk for _ in range(4)][::-1]
    with CaptureQueriesContext(connection) as statements:
        assert listed(client) == games[:2]
    assert len(statements) == 4
    assert listed(client, page=2) == listed(client, page=9) == games[2:3]
    assert "The 3 games with the latest moves" in client.get("/watch/").text


def test_the_front_page_follows_a_live_game_to_its_end(client, ann, bob):
    game = duel(ann, bob, SHORT, wins=1)
    page = client.get("/").text
    assert "Live now" in page
    assert next_table(client.get(next_table(page)).text) == f"/games/{game.pk}/dice/"
    play(game)
    last = client.get(next_table(page))
    assert re.search("(Ann|Bob) wins", text(last))
    assert next_table(last.text) is None


def test_with_no_live_game_the_front_page_replays_a_last_round(client, ann, bob):
    leave_idle(duel(ann, bob))
    assert "A fight under way" in client.get("/").text
    game = play(duel(ann, bob, SHORT, wins=2))
    page, steps = client.get("/").text, 0
    assert f"The last round of game {game.pk}" in page
    while address := next_table(page):
        page, steps = client.get(address).text, steps + 1
    assert 0 < steps < game.version - 1
    assert re.search("<b>(Ann|Bob) wins", page)


def test_the_front_page_has_no_private_game_workshop_button_or_closed_account(client, ann, bob, cy):
    Button.objects.create(author=ann, name="Mine", recipe="(4) (6)")
    duel(ann, bob, ("Mine", "Avis"))
    change(duel(ann, bob), is_private=True)
    duel(ann, cy)
    Player.objects.filter(pk=cy.pk).update(is_active=False)
    assert "featured-game" not in client.get("/").text


def test_a_private_games_dice_look_like_a_missing_games(client, ann, bob, cy, signed_in):
    game = change(play(duel(ann, bob), at_attack), is_private=True)
    for path in (f"/games/%d/replay/{game.version}/dice/", "/games/%d/dice/"):
        assert signed_in(ann).get(path % game.pk).text.count(" showing ") == 10
        for outsider in (client, signed_in(cy)):
            assert outsider.get(path % game.pk).status_code == 404
            assert outsider.get(path % (game.pk + 1)).status_code == 404


def test_a_secret_size_is_not_in_the_dice(client, ann, bob):
    game = duel(ann, bob)
    chosen = play(game, lambda each: each.version > game.version)
    assert client.get(f"/games/{chosen.pk}/dice/").text.count("X swing die") == 2


def test_there_are_no_dice_before_a_game_starts_or_for_a_move_not_made(client, ann, bob):
    assert client.get(f"/games/{challenge(ann, bob).pk}/dice/").status_code == 404
    for number in ("99", "x", "9" * 30):
        assert client.get(f"/games/{duel(ann, bob).pk}/replay/{number}/dice/").status_code == 404
