"""Reviews, their lists of choices, the board and advice agree, and old results are redone."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from msgspec.structs import replace

from analysis.board.computation import rank_moves
from analysis.board.forms import BoardForm
from analysis.board.position import BoardPosition, left_out_by_board
from analysis.jobs import actions
from analysis.models import Job
from analysis.review import computation
from analysis.review.luck_and_mistakes import is_mistake
from analysis.review.results import ReviewedRound, ReviewResults
from buttonmen import Choose, Resign, storage
from buttonmen.computer import move_appraisal
from buttonmen.icons import IN_ROUND
from games.computer.child_process_calls import best_move
from games.computer.odds import Odds
from games.web.replay.analysis_checks import fits_analysis_board
from infra.jobs.thinking_queue import run_pending
from tests.analysis.test_review import opening, reviewed
from tests.support.games import duel, move, position
from tests.support.icons import with_icons
from tests.support.notation import new_game, power, table
from tests.support.page_reading import links, words
from tests.support.random_games import random_game


@pytest.fixture(autouse=True)
def brief(monkeypatch, here):
    """Search less, since these tests do not depend on accuracy."""
    monkeypatch.setattr(move_appraisal, "SEARCHED_POSITIONS", 12_000)
    effort = move_appraisal.EFFORT._replace(positions=20_000, plays=60, moves=8)
    monkeypatch.setattr(move_appraisal, "EFFORT", effort)
    for name in ("SKILL_EFFORT", "SKILL_ENDING_EFFORT"):
        monkeypatch.setattr(move_appraisal, name, move_appraisal.SKILL_EFFORT._replace(work=40_000))


@pytest.mark.parametrize("seed", range(0, 60, 4))
def test_the_board_gives_a_games_position_the_same_chances_from_either_side(seed):
    steps = [s for s in random_game(seed)[1:40] if fits_analysis_board(s.before)]
    for step in [s for s in steps if not left_out_by_board(s.before)][::12]:
        url = BoardPosition.of(step.before, red=seed // 4 % 2).url
        form = BoardForm(dict(parse_qsl(urlsplit(url).query)))
        assert form.is_valid()
        ((on_board, _),) = rank_moves(form.board_position.position)
        ((in_game, _),) = rank_moves(step.before)
        assert [(m, o.exact) for m, o in on_board] == [(m, o.exact) for m, o in in_game]
        chances = [odds.chance for _, odds in in_game]
        assert [odds.chance for _, odds in on_board] == pytest.approx(chances, abs=1e-9)


def blunder(ann, bob):
    """Return a game that Bob resigned after Ann's poor first move, and the position before it."""
    game = opening(ann, bob, "(4):3 (6):2 (10):5", "(4):2 (6):5 (8):3 (8):7")
    before = position(game)
    return move(move(game, 0, power(0, on=0)), 1, Resign()), before


def test_a_review_its_choices_the_board_and_advice_show_the_same_chances(ann, bob, signed_in):
    (game, before), client = blunder(ann, bob), signed_in(ann)
    review = reviewed(client, game)
    (mistake,) = review.context["report"].mistakes[0].worst
    (_, played), (_, better) = mistake.choices
    every = client.get(re.search(r'href="([^"]*)">Every choice', review.text)[1])
    address = client.get(links(every)["Open on the board"]).url
    client.post("/board/", dict(parse_qsl(urlsplit(address).query)))
    run_pending()
    choices, on_board = every.context["moves"], client.get(address).context["moves"]
    assert [each[:2] for each in choices] == [each[:2] for each in on_board]
    assert [each[:2] for each in choices if each.is_played] == [played]
    assert choices[0][:2] == better
    assert best_move(before, 0)[1] == better.odds.chance


def test_a_list_of_choices_that_does_not_exist_leads_to_the_review(ann, bob, client):
    game, _ = blunder(ann, bob)
    assert client.get(f"/games/{game.pk}/review/2/").url == f"/games/{game.pk}/review/"


@pytest.mark.parametrize("status", [Job.Status.DONE, Job.Status.WORKING])
def test_a_review_from_an_earlier_release_is_redone_and_not_shown(ann, bob, client, status):
    game, _ = blunder(ann, bob)
    old = ReviewResults((ReviewedRound(77, 0.5, left_at=Odds(0.5)),), read=2)
    actions.request_job(ann, Job.Kind.REVIEW, game.pk)
    Job.objects.update(status=status, findings=storage.dump(old))
    assert "Round 77" not in words(client.get(f"/games/{game.pk}/review/"))
    run_pending()
    text = words(client.get(f"/games/{game.pk}/review/"))
    assert ("Round 77" in text, "Played: ≈" in text) == (False, True)
    assert Job.objects.get().is_done


def test_an_old_board_is_redone_at_no_cost_to_whoever_first_asked(ann, client, monkeypatch):
    typed = {"red": "d2:2", "white": "d20:2 d1:1", "turn": "red"}
    form = BoardForm(typed)
    assert form.is_valid()
    actions.request_job(ann, Job.Kind.BOARD, form.board_position)
    Job.objects.update(status="done", findings=storage.dump([(power(0, on=1), Odds(0.62))]))
    waiting = words(client.get("/board/", typed))
    assert ("62%" in waiting, "doing it again" in waiting) == (False, True)
    monkeypatch.setattr(actions, "MAX_UNFINISHED_JOBS", 1)
    actions.request_job(ann, Job.Kind.BOARD, replace(form.board_position, turn=1))
    run_pending()
    assert "100% exact best" in words(client.get("/board/", typed))


def test_the_board_says_when_it_leaves_out_a_games_house_rules(ann, bob, client):
    game, before = blunder(ann, bob)
    with_icons = replace(before, rules=replace(before.rules, icons=True))
    game.moves.update(stored_position=storage.dump(with_icons))
    page = client.get(f"/games/{game.pk}/replay/{game.version}/board/", follow=True)
    assert "The board leaves out the buttons' icons" in words(page)


def test_a_review_says_that_it_leaves_out_unused_icons(ann, bob, signed_in):
    (game, _), client = blunder(ann, bob), signed_in(ann)
    assert "unused icon" not in words(reviewed(client, game))
    last = position(game)
    game.stored_position = storage.dump(replace(last, rules=replace(last.rules, icons=True)))
    game.save(update_fields=["stored_position"])
    assert "unused icon" in words(reviewed(client, game))


def test_a_small_loss_is_no_mistake_while_an_icon_could_still_act():
    def judged(game):
        return computation._judge(game.position, 0, power(3, on=1), 2, 1)

    rows = "(4):1 (6):4 (8):3 (12):7", "(6):4 (10):3 (12):9"
    plain, with_icon = (
        judged(table(*rows)),
        judged(with_icons(table(*rows), "cb", IN_ROUND[0].key)),
    )
    assert (plain.may_use_icon, with_icon.may_use_icon) == (False, True)
    small_loss = {"before": Odds(0.6, False), "after": Odds(0.5, False)}
    assert is_mistake(replace(plain, **small_loss))
    assert not is_mistake(replace(with_icon, **small_loss))


def test_a_review_judges_sizes_whoever_chose_first(ann, bob, signed_in):
    game = duel(ann, bob, ("(6) (8) (4/20)", "(6) (8) (1/30)"), wins=2)
    game = move(move(game, 1, Choose(options=(1,))), 0, Choose(options=(20,)))
    game = move(game, 0, Resign())
    client = signed_in(bob)
    page = reviewed(client, game)
    his, hers = (
        [m for m in side.worst if m.move.is_of_sizes] for side in page.context["report"].mistakes
    )
    assert ([m.move.best for m in his], hers) == ([Choose(options=(30,))], [])
    assert "Round 1, sizes:" in words(page)
    every = words(client.get(f"/games/{game.pk}/review/{his[0].move.number}/"))
    assert "best Choose 30 for (1/30)." in every
    assert "played Choose 1 for (1/30)." in every


def test_sizes_against_known_dice_are_worth_the_rounds_start(ann, bob, signed_in):
    game = move(duel(ann, bob, ("(6) (8) (12)", "(X) (8) (6)")), 1, Choose({"X": 9}))
    game.seats.update(has_moved=True)
    reviewed(signed_in(ann), move(game, 0, Resign()))
    first = Job.objects.get().results(ReviewResults).rounds[0]
    assert first.sizes[0].after.chance == pytest.approx(first.start, abs=1e-9)


def test_a_size_next_to_the_best_is_no_mistake():
    before = new_game("(6) (8) (X)", "(6) (8) (30)").position
    judged = [computation._judge(before, 0, Choose({"X": size}), 2, 1) for size in (19, 5)]
    assert [is_mistake(each) for each in judged] == [False, True]
