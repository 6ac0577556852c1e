"""The one main button that the table offers after a game."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from accounts.suspension_and_deletion import delete_account
from buttonmen import Resign
from games.computer.quick_start import create_computer_duel
from games.models import Game
from games.setup.actions import rematch
from learning.campaign.fights import start_or_resume
from learning.lessons.catalogue import all_lessons
from learning.models import FinishedLesson
from tests.support.campaign import OPPONENTS, finish, lose, main_buttons, win
from tests.support.games import duel, move
from tests.support.page_reading import links, words
from tests.support.tournaments import running

pytestmark = pytest.mark.django_db

FIRST, SECOND = OPPONENTS[:2]
REMATCH = "Rematch with the same buttons"
WON, LOST = 0, 1


@pytest.fixture
def table(signed_in):
    return lambda game, player: signed_in(player).get(game.get_absolute_url())


def label(page):
    ((text, _),) = main_buttons(page)
    return text


def quick_game(player, level, winner):
    token = str(Game.objects.count())
    return finish(create_computer_duel(player, Player.Level(level), token), winner)


def test_the_campaign_offers_another_try_and_then_the_next_fight(ann, bob, table):
    duel(ann, bob)  # a waiting game does not interrupt it
    lost = lose(ann, FIRST)
    page = table(lost, ann)
    assert label(page) == "Try again"
    assert "Next game (1)" in words(page)
    assert "Rematch" not in words(page)

    won = win(ann, FIRST)
    assert SECOND.idea in words(table(won, ann))
    assert label(table(won, ann)) == label(table(lost, ann)) == f"Fight {SECOND.name}"
    assert label(table(lose(ann, FIRST), ann)) == f"Fight {FIRST.name} again"
    start_or_resume(ann, SECOND)
    assert label(table(won, ann)) == "Back to the fight"


def test_a_first_game_leads_to_the_campaign_if_won_and_a_lesson_if_lost(ann, bob, table):
    won = table(quick_game(ann, "easy", WON), ann)
    assert label(won) == f"Fight {FIRST.name}"
    assert links(won)["Lessons"] == "/learn/"

    lost = quick_game(bob, "easy", LOST)
    assert main_buttons(table(lost, bob)) == [("Lesson: Power attacks", "/learn/lessons/power/")]
    for lesson in all_lessons().values():
        if lesson.is_basic:
            FinishedLesson.objects.create(player=bob, slug=lesson.slug)
    assert label(table(lost, bob)) == f"Fight {FIRST.name}"


@pytest.mark.parametrize(
    ("level", "result", "expected"),
    [
        ("easy", WON, "Play the medium computer"),
        ("medium", WON, "Play the hard computer"),
        ("hard", WON, "Find another opponent"),
        ("medium", LOST, REMATCH),
    ],
)
def test_a_later_game_with_the_computer(ann, table, level, result, expected):
    quick_game(ann, "easy", LOST)
    page = table(quick_game(ann, level, result), ann)
    assert label(page) == expected
    assert all(each in words(page) for each in (REMATCH, "Swap buttons", "Replay", "Review"))


def test_the_stronger_computer_starts_once_for_each_offer(ann, signed_in):
    client = signed_in(ann)
    quick_game(ann, "easy", LOST)
    won = quick_game(ann, "easy", WON)

    def tap_twice():
        page = client.get(won.get_absolute_url())
        token = re.search(r'name="token" value="([^"]+)"', page.text)[1]
        ((_, address),) = main_buttons(page)
        (only,) = {client.post(address, {"level": "medium", "token": token}).url for _ in "12"}
        return only

    first = tap_twice()
    move(Game.objects.latest("pk"), 0, Resign())
    assert tap_twice() != first


def test_a_guest_is_also_asked_to_sign_up(guest, ann, table):
    assert "Sign up to keep your games" in words(table(win(guest, FIRST), guest))
    assert "Sign up" not in words(table(win(ann, FIRST), ann))


def test_after_a_person_a_waiting_game_comes_first_unless_a_rematch_is_offered(ann, bob, table):
    game = finish(duel(ann, bob), WON)
    assert label(table(game, ann)) == REMATCH
    assert links(table(game, ann))["Find another opponent"] == reverse("matchmaking:find")

    duel(ann, bob)
    assert label(table(game, ann)) == "Next game (1) N"
    rematch(game, bob, swapped=False)
    assert label(table(game, ann)) == "Accept rematch"


def test_an_opponent_who_has_gone_gets_no_rematch(ann, bob, table):
    game = finish(duel(ann, bob), WON)
    delete_account(bob)
    assert label(table(game, ann)) == "Find another opponent"
    assert "Rematch" not in words(table(game, ann))


def test_a_tournaments_game_leads_back_to_it(ann, bob, cy, table):
    event = running(ann, [ann, bob, cy])
    game = finish(Game.objects.get(), WON)
    page = table(game, game.host)
    assert main_buttons(page) == [("Back to the tournament", event.get_absolute_url())]


def test_a_spectator_is_offered_only_the_replay_and_review(ann, bob, table, client):
    game = win(ann, FIRST)
    for page in (table(game, bob), client.get(game.get_absolute_url())):
        assert not main_buttons(page)
        assert SECOND.name not in words(page)
        assert {"Replay", "Review"} <= set(links(page))


def test_a_table_in_play_reads_nothing_for_it(ann, table):
    game = start_or_resume(ann, FIRST)
    with CaptureQueriesContext(connection) as queries:
        assert FIRST.idea in words(table(game, ann))
    assert not [each for each in queries if "learning_" in str(each["sql"])]
