"""A puzzle's page: the move, the answer, and what counts as a try."""

import pytest
from django.test import Client
from django.utils.http import urlencode
from msgspec.structs import replace

from accounts.models import Player
from buttonmen import legal_actions
from buttonmen.puzzles import THEMES
from games.computer.odds import Odds
from learning.models import PuzzleRating, PuzzleTry, StoredPuzzle
from learning.puzzles import catalogue, ratings
from tests.support.games import run_concurrently, without_volatile_parts
from tests.support.guests import Browser
from tests.support.lessons import form_for
from tests.support.page_reading import links, words
from tests.support.puzzles import RIGHT, WRONG, address, answer, form, ordinary_puzzles


def rating_of(player):
    return ratings.points_of(PuzzleRating.objects.get(player=player).mu)


def test_the_answer_has_every_chance_the_reason_and_the_themes(anns, ann, puzzle):
    page = answer(anns, puzzle)
    said = words(page)
    assert "You found the best move" in said
    assert puzzle.explanation in said
    assert all(str(Odds(move.chance, exact=True)) in said for move in puzzle.moves)
    assert f"{Odds(puzzle.best.chance, exact=True)} best your move" in said
    assert all(name in said for name in puzzle.theme_names)
    assert "Your move's chance" not in said
    assert f"Your rating {rating_of(ann)}? +{rating_of(ann) - 1500} for this one" in said
    assert anns.get(links(page)["Analysis board"]).context["board_position"]
    assert StoredPuzzle.objects.get(key=puzzle.id).mu < ratings.mu_of(puzzle.rating)


def test_a_wrong_answer_is_told_its_chance_and_the_best(anns, puzzle):
    wrong, best = (Odds(puzzle.moves[rank].chance, exact=True) for rank in (WRONG, RIGHT))
    said = words(answer(anns, puzzle, WRONG))
    assert f"Your move's chance is {wrong}, and the best move's is {best}." in said


def test_a_theme_of_one_puzzle_is_named_but_not_offered(anns, puzzle, monkeypatch):
    common = {key: replace(each, themes=("protect",)) for key, each in catalogue.shipped().items()}
    common[puzzle.id] = replace(puzzle, themes=("protect", "passing"))
    monkeypatch.setattr(catalogue, "shipped", lambda: common)
    page = answer(anns, puzzle)
    assert "Themes Protect a die Passing" in words(page)
    assert links(page)["Protect a die"] == "/puzzles/themes/protect/"
    assert "Passing" not in links(page)
    assert anns.get("/puzzles/").context["themes"] == [THEMES["protect"]]
    said = words(anns.get("/puzzles/themes/passing/", follow=True))
    assert "No puzzle of the theme “Passing” is left for you." in said


def test_before_the_move_the_page_is_the_same_whatever_the_answer(anns, puzzle, monkeypatch):
    queries = ["", "theme=passing", *(urlencode(form(puzzle, n), True) for n in (RIGHT, WRONG))]

    def pages():
        return [without_volatile_parts(anns.get(f"{address(puzzle)}?{q}").text) for q in queries]

    before = pages()
    other = replace(puzzle, moves=puzzle.moves[::-1], themes=("passing",), explanation="", rating=1)
    monkeypatch.setitem(catalogue.shipped(), puzzle.id, other)
    assert pages() == before
    assert all("Find your best move" in page and "/board/" not in page for page in before)
    assert not PuzzleTry.objects.exists()
    assert not StoredPuzzle.objects.filter(key=puzzle.id).exists()


def test_somebody_elses_try_shows_no_answer(anns, puzzle):
    answer(anns, puzzle)
    assert puzzle.explanation not in words(Client().get(address(puzzle)))


def test_only_the_first_try_counts(anns, ann, puzzle):
    assert "There was a better move" in words(answer(anns, puzzle, WRONG))
    rating = rating_of(ann)
    assert "first try stands" not in words(answer(anns, puzzle, WRONG))  # a double tap
    again = words(answer(anns, puzzle, RIGHT))
    assert "first try stands" in again
    assert "There was a better move" in again
    assert not ann.puzzle_tries.get().is_solved
    assert rating_of(ann) == rating < 1500


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_make_one_try(ann, signed_in, puzzle):
    one, other = signed_in(ann), signed_in(ann)
    run_concurrently(lambda: answer(one, puzzle, RIGHT), lambda: answer(other, puzzle, WRONG))
    assert rating_of(ann) == 1500 + ann.puzzle_tries.get().rating_change


@pytest.mark.parametrize(
    "sent",
    [
        {"move": "attack"},
        {"move": "attack", "attackers": 0, "targets": 99},
        {"move": "attack", "attackers": 0, "targets": "7:0"},
        {"move": "attack", "attackers": "x" * 600},
        {"move": "surrender"},
        {},
    ],
)
def test_an_illegal_move_is_not_a_try(client, puzzle, sent):
    page = client.post(address(puzzle), {"seat": 0, "version": 0, **sent}, follow=True)
    assert "That does not count as your try." in words(page)
    assert puzzle.explanation not in words(page)
    assert not Player.objects.filter(is_guest=True).exists()
    assert "You found the best move" in words(answer(client, puzzle))


def test_any_legal_move_is_taken_in_a_puzzle_of_each_theme(anns, ann):
    puzzles = {theme: each for each in ordinary_puzzles() for theme in each.themes}
    for puzzle in puzzles.values():
        assert "Find your best move" in words(anns.get(address(puzzle)))
        *_, action = legal_actions(puzzle.position, 0)
        page = anns.post(address(puzzle), form(puzzle) | form_for(action), follow=True)
        assert page.context["answer"].made.is_solved == (puzzle.move_for(action) == puzzle.best)
        ann.puzzle_tries.all().delete()


def test_practising_a_theme_is_not_rated(anns, ann):
    at = anns.get("/puzzles/themes/protect/").url
    puzzle = catalogue.shipped()[at.split("/")[2]]
    assert "protect" in puzzle.themes
    refused = anns.post(at, {"move": "attack"}, follow=True)
    assert refused.context["here"] == at
    assert links(answer(anns, puzzle, at=at))["Next puzzle"] == "/puzzles/themes/protect/"
    assert ann.puzzle_tries.get().rating_change is None
    assert anns.get("/puzzles/themes/nothing/").status_code == 404


def test_the_next_puzzle_is_near_the_rating(anns, ann):
    def next_rating(points):
        PuzzleRating(player=ann, mu=ratings.mu_of(points), sigma=1).save()
        return catalogue.shipped()[anns.get("/puzzles/next/").url.split("/")[2]].rating

    by_rating = sorted(each.rating for each in ordinary_puzzles())
    assert next_rating(0) <= by_rating[20]
    assert next_rating(4000) >= by_rating[-21]


def test_the_next_puzzle_is_never_a_tried_or_the_daily_one(anns, monkeypatch):
    first, second = ordinary_puzzles()[:2]
    left = catalogue.shipped().keys() - {each.id for each in ordinary_puzzles()[2:]}
    few = {key: catalogue.shipped()[key] for key in left}
    monkeypatch.setattr(catalogue, "shipped", lambda: few)
    answer(anns, first)
    assert anns.get("/puzzles/next/").url == address(second)
    answer(anns, second)
    assert "No puzzle on this site is left" in words(anns.get("/puzzles/next/", follow=True))


def test_a_tried_puzzle_outlasts_the_release_that_shipped_it(anns, puzzle, monkeypatch):
    answer(anns, puzzle)
    monkeypatch.setattr(catalogue, "shipped", dict)
    assert puzzle.explanation in words(anns.get(address(puzzle)))
    assert anns.get("/puzzles/0123456789ab/").status_code == 404


@pytest.mark.parametrize("has_guests", [True, False])
def test_signing_up_keeps_a_visitors_tries(settings, puzzle, has_guests):
    settings.BUTTONMEN_GUESTS = has_guests
    browser = Browser()
    browser.send(address(puzzle), **form(puzzle))
    again = browser.send(address(puzzle), follow=True, **form(puzzle, WRONG))
    assert "You found the best move" in words(again)
    assert StoredPuzzle.objects.get(key=puzzle.id).mu == ratings.mu_of(puzzle.rating)
    browser.sign_up("Vera")
    vera = Player.objects.named("Vera")
    assert vera.puzzle_tries.get().is_solved
    assert rating_of(vera) > 1500


@pytest.mark.parametrize("has_guests", [True, False])
def test_signing_in_adds_only_tries_that_are_new_to_the_account(settings, anns, ann, has_guests):
    settings.BUTTONMEN_GUESTS = has_guests
    missed, new = ordinary_puzzles()[:2]
    answer(anns, missed, WRONG)
    browser = Browser()
    for puzzle in (missed, new):
        browser.send(address(puzzle), **form(puzzle))
    browser.sign_in(ann)
    tries = PuzzleTry.objects.order_by("pk")
    assert [(each.player, each.is_solved) for each in tries] == [(ann, False), (ann, True)]
    assert rating_of(ann) == 1500 + sum(each.rating_change for each in tries)
    assert PuzzleRating.objects.count() == 1


def test_every_theme_on_offer_has_a_puzzle(client):
    themes = client.get("/puzzles/").context["themes"]
    assert THEMES["protect"] in themes
    assert all("?theme=" in client.get(f"/puzzles/themes/{each.key}/").url for each in themes)
