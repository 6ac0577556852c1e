"""The replay page."""

import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from buttonmen import Auxiliary, BringIn, Choose, Resign, SendIn
from games.models import Game
from tests.support.games import (
    at_attack,
    challenge,
    duel,
    fresh,
    move,
    play,
    snapshot_games,
    text,
    without_volatile_parts,
)
from tests.support.games_by_format import seated
from tests.support.page_reading import count_queries, words

STEP = {"HX-Request": "true"}


def url(game, *number, name="replay"):
    return reverse(name, args=[game.pk, *number])


def key(page, name):
    return re.search(rf'id="to-{name}"[^>]* href="([^"]+)"', text(page))[1]


def test_next_leads_through_every_move_and_changes_nothing(ann, bob, signed_in):
    game, client = play(duel(ann, bob, wins=1)), signed_in(ann)
    before, address, seen = snapshot_games(), url(game), []
    while address not in seen:
        seen.append(address)
        page = client.get(address)
        assert ("You win" in words(page) or "Bob wins" in words(page)) == (
            address == url(game, game.version)
        )
        address = key(page, "next")
    versions = sorted(game.moves.values_list("version", flat=True))
    assert seen[1:] == [url(game, version) for version in versions[1:]]
    assert (key(page, "first"), key(page, "previous")) == (url(game, versions[0]), seen[-2])
    assert snapshot_games() == before


def test_a_move_shows_the_dice_as_they_were_and_nothing_to_do(ann, bob, signed_in):
    then = play(duel(ann, bob, move_time=timedelta(days=1)), until=at_attack)
    client = signed_in(next(seat.player for seat in then.all_seats if seat.is_awaited))

    def dice(page):
        return re.findall(r'role="img" aria-label="([^"]*showing[^"]*)"', text(page))

    at_the_table = dice(client.get(then.get_absolute_url()))
    page = client.get(url(then, then.version), headers=STEP)
    assert not re.search("<form|<input|<button|<time|Your turn", text(page))
    play(then)
    assert dice(client.get(url(then, then.version))) == dice(page) == at_the_table != []


def test_rounds_are_linked_and_queries_do_not_grow_with_the_game(ann, bob, client):
    game = play(duel(ann, bob, wins=2), until=at_attack)
    early = count_queries(client, url(game))
    play(game)
    assert count_queries(client, url(game)) == early
    second = re.search(r'href="([^"]+)" aria-label="Round 2"', text(client.get(url(game))))[1]
    assert re.search(r'data-announcement="[^"]*Round 2\. Ann rolled', text(client.get(second)))


@pytest.mark.parametrize("number", ["0", "999", "9" * 30, "-1", "last", "²"])
def test_a_bad_move_number_says_which_there_are(ann, bob, client, number):
    game = play(duel(ann, bob), until=at_attack)
    page = client.get(url(game, number))
    assert page.status_code == 404
    assert f"Its moves run from 1 to {game.version} so far" in text(page)


@pytest.mark.parametrize("name", ["replay", "game_record", "verify_game"])
def test_unstarted_and_private_games(ann, bob, cy, signed_in, name):
    page = signed_in(ann).get(url(challenge(ann, bob), name=name))
    assert (page.status_code, "has not begun" in text(page)) == (404, True)
    game = duel(ann, bob)
    Game.objects.update(is_private=True)
    clients = [signed_in(bob), signed_in(cy), Client()]
    assert [each.get(url(game, name=name)).status_code for each in clients] == [200, 404, 302]


def received(game, moves, clients):
    """All that the replay, the record and the check would send after these moves."""
    first = fresh(game).version
    paths = [url(game), url(game, name="game_record"), url(game, name="verify_game")]
    paths += [url(game, first + ahead) for ahead in range(3)]
    with transaction.atomic():
        for seat, action in moves:
            move(game, seat, action)
        replies = [each.get(path) for each in clients for path in paths]
        replies += [each.get(paths[-2], headers=STEP) for each in clients]
        transaction.set_rollback(True)
    pages = [
        (r.status_code, re.sub(r'"at": "[^"]*"', "", without_volatile_parts(text(r))))
        for r in replies
    ]
    assert not any(game.seed in page for _, page in pages)
    return pages


SMALL, LARGE = (0, Choose({"X": 4})), (0, Choose({"X": 19}))


@pytest.mark.parametrize(
    ("format", "buttons", "one", "other"),
    [
        ("duel", ["Avis", "Hammer"], [SMALL], [LARGE]),
        ("duel", ["(4) +(6)", "Hammer"], [], [(0, Auxiliary(True))]),
        ("royale", [["Avis", "Hammer"]] * 2, [(0, BringIn(0))], [(0, BringIn(1))]),
        ("tag-team", ["Avis"] * 4, [(0, SendIn(0))], [(0, SendIn(2))]),
        ("chaos", ["Avis"] * 3, [SMALL, (2, Resign())], [LARGE, (2, Resign())]),
        (
            "chaos",
            ["Avis", "Avis", "(4)"],
            *([choice, (0, Resign()), (1, Choose({"X": 6}))] for choice in (SMALL, LARGE)),
        ),
    ],
    ids=["sizes", "auxiliary", "button", "ring", "after another's move", "never revealed"],
)
def test_others_receive_the_same_whatever_was_chosen(
    make_player, signed_in, format, buttons, one, other
):
    players = [make_player(f"Player{n}") for n in range(len(buttons))]
    game = seated(players, format, buttons)
    others, own = [signed_in(players[1]), Client()], [signed_in(players[0])]
    assert received(game, one, others) == received(game, other, others)
    assert received(game, one, own) != received(game, other, own)


def test_a_choice_is_in_the_record_once_it_is_revealed(ann, bob, client):
    def choices(game):
        record = client.get(url(game, name="game_record")).json()
        return [each["action"] and each["action"]["swing"] for each in record["moves"][1:]]

    game = move(duel(ann, bob), *LARGE)
    assert choices(game) == [None]
    assert choices(move(game, 1, Choose({"X": 5}))) == [{"X": 19}, {"X": 5}]
