"""The analysis board: parsing typed dice, a position's URL, and analysing it."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from accounts.models import Player
from analysis.board.dice_parser import format_dice, parse_captures, parse_dice
from analysis.board.forms import BoardForm
from analysis.board.position import BoardPosition
from analysis.models import Job
from buttonmen import Attack, Pass, RecipeError, legal_actions, score
from games.models import Game
from games.web.replay.analysis_checks import fits_analysis_board
from infra.jobs.thinking_queue import run_pending
from tests.support.games import at_attack, duel, play, position
from tests.support.notation import table
from tests.support.page_reading import links, words
from tests.support.random_games import random_game

BOOM = Attack((0,), (0,), "Boom")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d20:5, D8 : 2;6:1\n(4)3", "(20):5 (8):2 (6):1 (4):3"),
        ("P(x=7):3 and pd8:2 x=9:4", "p(X=7):3 p(8):2 (X=9):4"),
        ("(4):1 :(8):3 =p(6) : 2 =:(Y=7):3 Z=9:1", "(4):1 :(8):3 =p(6):2 =:(Y=7):3 (Z=9):1"),
        ("d(8):2 H6:1 t6=1", "d(8):2 H(6):1 t(6):1"),
        ("(6, 6):9,(4/20=4)!:3 (c):20", "(6,6):9 (4/20=4)!:3 (C):20"),
        ("~[4](20):7 f8:1/Dizzy", "~[4](20):7 f(8):1/dizzy"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, meant):
    assert format_dice(parse_dice(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("d6:1 d20", "Die 2, d20: say what it shows, like d20:1"),
        ("d6:7", "it can show 1 to 6, not 7"),
        ("(X):3", "say which size a swing die has"),
        ("(4/20):3", "say which size an option die has"),
        ("l(6):3", "no skill has the code l"),
        ("(C):15", "a Wildcard shows 1 to 13, or 20"),
        ("d999:1", "at most 200 sides"),
        ("(6:3", "write its size and then its value"),
        ("d6:1 " * 21, "from 1 to 20 dice, not 21"),
    ],
)
def test_a_bad_die_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RecipeError, match=cause):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("typed", "halves"), [("", 0), ("12½", 25), ("-3", -6), ("d12, p(8) n6 v(20):3", 22)]
)
def test_captures_are_dice_or_points(typed, halves):
    assert parse_captures(typed) == halves


def test_any_position_of_a_duel_survives_its_address():
    played = [step.after for seed in range(25) for step in random_game(seed)[:25]]
    rolled = [each for each in played if fits_analysis_board(each)]
    assert len(rolled) > 100
    for real in rolled:
        form = BoardForm(dict(parse_qsl(urlsplit(BoardPosition.of(real, 0).url).query)))
        assert form.is_valid(), form.errors
        again = form.board_position.position
        assert (again.phase, again.to_act, again.passes) == (real.phase, real.to_act, real.passes)
        for copy, seat in zip(again.seats, real.seats, strict=True):
            assert (format_dice(copy.dice), score(copy)) == (format_dice(seat.dice), score(seat))


def test_a_link_keeps_what_a_special_allows_and_forbids():
    def moves_after_link(game):
        form = BoardForm(dict(parse_qsl(urlsplit(BoardPosition.of(game.position, 0).url).query)))
        assert form.is_valid(), form.errors
        return list(legal_actions(form.board_position.position, 0))

    orry = table("b(4):1 b(4):1", "(8):8", specials=("orry", ""))
    assert BOOM in moves_after_link(orry)
    assert moves_after_link(orry.play(BOOM, rolls=[7])) == [Pass()]
    socrates = table("(4):2", "(6):3 (8):5", specials=("socrates", ""))
    assert [move.kind for move in moves_after_link(socrates)] == ["Socratic"]


def test_a_position_is_analysed_once_and_is_then_free_to_look_at(ann, signed_in, client):
    typed = {"red": "d2:2", "white": "d20:2, d1:1", "turn": "red"}
    assert "Sign in to analyse" in words(client.get("/board/", typed))
    address = signed_in(ann).post("/board/", typed).url
    waiting = client.get(address)
    assert b'hx-trigger="every 1s"' in waiting.content
    assert "Refresh" in words(waiting)
    run_pending()
    done = client.get(address)
    assert b"hx-trigger" not in done.content
    assert "100% exact best" in words(done)
    assert "0% exact Power attack with the d2 showing 2 on the d1 showing 1." in words(done)
    assert signed_in(ann).post("/board/", typed | {"red": "(2):2"}).url == address
    assert Job.objects.count() == 1


def test_bad_input_is_kept_and_starts_nothing(ann, signed_in):
    page = signed_in(ann).post("/board/", {"red": "<b>:9", "white": "d6:1 " * 99})
    assert b'value="&lt;b&gt;:9"' in page.content
    assert "at most 400 characters" in words(page)
    assert not Job.objects.exists()


def test_a_replay_leads_to_the_board_only_where_no_person_can_be_wronged(ann, bob, cy, signed_in):
    game = play(duel(ann, bob), until=at_attack)
    replay = f"/games/{game.pk}/replay/{game.version}/"

    def offered(player):
        client = signed_in(player)
        is_linked = f"{replay}board/" in links(client.get(replay)).values()
        assert client.get(f"{replay}board/").status_code == (302 if is_linked else 403)
        return is_linked

    assert not any(map(offered, (ann, bob, cy)))
    Player.objects.filter(pk=bob.pk).update(level="hard")
    assert (offered(ann), offered(cy)) == (True, False)
    Game.objects.update(status=Game.Status.FINISHED)
    assert offered(cy)
    board = signed_in(ann).get(f"{replay}board/", follow=True)
    assert board.context["board_position"].corners[0].dice == position(game).seats[0].dice
    Game.objects.update(is_private=True)
    assert signed_in(cy).get(f"{replay}board/").status_code == 404


def test_several_captured_dice_can_be_counted_up():
    assert parse_captures("3d20, d4") == 2 * 64


@pytest.mark.parametrize("text", ["d20 5, d8 3", "d20(5) D8(3)", "d20 5 8:3"])
def test_a_value_may_follow_its_size_without_a_colon(text):
    assert parse_dice(text) == parse_dice("(20):5 (8):3")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("2d6", "one die at a time"), ("5/20", "size and then")],
)
def test_dice_that_could_be_misread_are_refused(text, reason):
    with pytest.raises(RecipeError, match=reason):
        parse_dice(text)


def test_the_board_solves_an_ending_with_skills_that_act(ann, signed_in):
    client, dice = signed_in(ann), {"red": "H(2):2 d4:1", "white": "d4:1 t(2):2"}
    address = client.post("/board/", dice).url
    run_pending()
    assert "These are exact" in client.get(address).text
