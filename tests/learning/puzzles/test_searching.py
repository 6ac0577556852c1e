"""Puzzles from the site's public games, and from a player's own mistakes."""

from dataclasses import replace
from datetime import UTC, datetime
from math import prod

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.suspension_and_deletion import delete_account
from games.models import Game
from infra.jobs import thinking_queue
from infra.jobs.thinking_queue import run_pending
from learning.models import GameSearch, PuzzleSweep, StoredPuzzle
from learning.puzzles import catalogue, search_requests, search_runner
from learning.tasks import queue_public_games
from tests.support.games import challenge
from tests.support.page_reading import links, words
from tests.support.puzzles import RIGHT, address, answer, game_with, ordinary_puzzles

FOUND = StoredPuzzle.objects.exclude(origin=StoredPuzzle.Origin.SHIPPED)
MISTAKES = "/puzzles/mistakes/"


def work_to_solve(puzzle):
    return prod(die.ways_to_fall + 2 for seat in puzzle.position.seats for die in seat.dice)


@pytest.fixture
def puzzle(monkeypatch):
    """A small puzzle, on a site that ships none."""
    small = min(ordinary_puzzles(), key=work_to_solve)
    monkeypatch.setattr(catalogue, "shipped", dict)
    return small


def sweep():
    queue_public_games()
    run_pending()


def test_a_public_game_adds_its_puzzle_once(puzzle, ann, bob, anns, monkeypatch):
    monkeypatch.setattr(search_runner, "MOVES_PER_SLICE", 1)
    game = game_with(puzzle, ann, bob, RIGHT)
    sweep()
    PuzzleSweep.objects.all().delete()
    sweep()
    assert catalogue.content_of(FOUND.get()).moves == puzzle.moves
    assert "(4) (10)" not in str(FOUND.get().stored_puzzle)  # the name of a button
    assert not GameSearch.objects.exists()

    visitor = Client()
    assert visitor.get("/puzzles/next/").url == address(puzzle)
    assert address(puzzle) in visitor.get(f"/puzzles/themes/{puzzle.themes[0]}/").url
    assert anns.get("/puzzles/next/").url == "/puzzles/"  # she has seen it
    assert f"/games/{game.pk}/" not in visitor.get(address(puzzle)).text
    assert visitor.get(links(answer(visitor, puzzle))["The game it came from"]).status_code == 200


def test_a_private_game_adds_nothing(puzzle, ann, bob):
    game_with(puzzle, ann, bob, is_private=True)
    sweep()
    assert not FOUND.exists()


def test_a_puzzle_outlasts_its_game_and_its_players(puzzle, ann, bob, anns, client):
    game = game_with(puzzle, ann, bob)
    sweep()
    delete_account(ann)
    Game.objects.filter(pk=game.pk).delete()
    assert anns.get("/puzzles/next/").url == address(puzzle)
    assert "The game it came from" not in words(answer(client, puzzle))


def test_the_sweep_is_bounded(puzzle, ann, bob, monkeypatch):
    monkeypatch.setattr(search_requests, "GAMES_PER_SWEEP", 1)
    monkeypatch.setattr(search_requests, "MAX_PUZZLES_FROM_GAMES", 1)
    first, _ = game_with(puzzle, ann, bob), game_with(puzzle, ann, bob)
    queue_public_games()
    queue_public_games()
    assert GameSearch.objects.get().game == first
    run_pending()
    queue_public_games()
    assert not GameSearch.objects.exists()


def test_the_sites_search_waits_for_the_computers_moves(puzzle, ann, bob):
    game_with(puzzle, ann, bob)
    queue_public_games()
    challenge(ann, Player.objects.computer("easy"))
    assert not search_runner.search_next_slice()
    run_pending()
    assert FOUND.exists()


def test_a_game_that_fails_holds_up_no_other(puzzle, ann, bob, caplog):
    damaged, good = game_with(puzzle, ann, bob), game_with(puzzle, ann, bob)
    damaged.moves.update(stored_position={})
    sweep()
    assert FOUND.get().game == good
    assert f"Search of game {damaged.pk} failed" in caplog.text


@pytest.mark.parametrize("is_private", [True, False])
def test_a_mistake_is_a_puzzle_for_its_player_alone(puzzle, ann, bob, anns, signed_in, is_private):
    game, bobs = game_with(puzzle, ann, bob, is_private=is_private), signed_in(bob)
    assert "Search 1 game" in words(anns.get(MISTAKES))
    assert "Searching: 1 game to go" in words(anns.post(MISTAKES, follow=True))
    anns.post(MISTAKES)
    bobs.post(MISTAKES)
    run_pending()
    assert "No puzzle in your 1 searched game" in words(bobs.get(MISTAKES))
    at = links(anns.get(MISTAKES))["Solve it"]
    assert f"/games/{game.pk}/" not in anns.get(at).text

    for other in (bobs, Client()):
        assert other.get(at).status_code == answer(other, puzzle, at=at).status_code == 404
        assert other.get(address(puzzle)).status_code == 404
        assert other.get("/puzzles/next/").url == "/puzzles/"

    page = answer(anns, puzzle, at=at)
    assert "in the game" in words(page)
    assert ann.puzzle_tries.get().rating_change is None
    assert "You have tried them all" in words(anns.get(links(page)["Next puzzle"], follow=True))


def test_the_best_move_is_no_mistake(puzzle, ann, bob, anns):
    game_with(puzzle, ann, bob, RIGHT)
    anns.post(MISTAKES)
    run_pending()
    assert not FOUND.exists()


def test_a_review_leads_its_players_to_their_mistakes(puzzle, ann, bob, cy, anns, signed_in):
    game = game_with(puzzle, ann, bob)
    review, at = f"/games/{game.pk}/review/", f"{MISTAKES}{game.pk}/"
    anns.post(review)
    run_pending()
    assert at in anns.get(review).text
    assert at not in signed_in(cy).get(review).text
    assert signed_in(cy).post(at).status_code == 404
    anns.post(at)
    run_pending()
    assert "1 puzzle to solve" in words(anns.get(at))


def test_a_player_can_have_only_so_many_games_searched(puzzle, ann, bob, anns, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime.now(UTC))  # as a field's default is
    limit = replace(search_requests.GAMES_PER_PLAYER, count=1)
    monkeypatch.setattr(search_requests, "GAMES_PER_PLAYER", limit)
    _, latest = game_with(puzzle, ann, bob), game_with(puzzle, ann, bob)
    anns.post(MISTAKES)
    run_pending()
    assert "Try again in 60 minutes" in words(anns.post(MISTAKES, follow=True))
    assert GameSearch.objects.get().game == latest


def test_an_account_deleted_during_its_search_leaves_nothing(puzzle, ann, bob, anns, monkeypatch):
    game_with(puzzle, ann, bob, is_private=True)
    anns.post(MISTAKES)
    monkeypatch.setattr(thinking_queue, "run_in_child", lambda *_: delete_account(ann) or [puzzle])
    assert search_runner.search_next_slice()
    assert not FOUND.exists()
