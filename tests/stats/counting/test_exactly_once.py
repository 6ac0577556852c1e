"""Each finished game is counted exactly once, despite rollbacks, crashes and races."""

from functools import partial

import pytest
from django.db import connection, transaction

from buttonmen import Resign
from stats import tasks
from stats.counting import count_finished_games
from stats.models import ButtonTotal, CountingState, Rating, Summary, Uncounted
from tests.support.games import duel, fresh, move, run_concurrently


@pytest.fixture
def nearly_over(ann, bob):
    def start():
        game = duel(ann, bob, ("(4) (6)", "(8) (10)"))
        game.seats.update(has_moved=True)
        return game

    return start


def crash(*args):
    raise OSError("The disk is full.")


def assert_counted(games):
    assert not Uncounted.objects.exists()
    assert Summary.objects.count() == CountingState.read().games == games
    for table in (ButtonTotal, Rating):
        assert sorted(table.objects.values_list("games", "wins")) == [(games, 0), (games, games)]


def test_a_game_is_counted_as_it_ends_and_never_again(transactional_db, nearly_over):
    game = move(nearly_over(), 0, Resign())
    assert_counted(1)
    count_finished_games.count_game(game.pk)
    tasks.count_waiting()
    assert_counted(1)


def test_a_last_move_that_is_rolled_back_leaves_nothing_to_count(nearly_over):
    game = nearly_over()
    with transaction.atomic():
        move(game, 0, Resign())
        transaction.set_rollback(True)
    assert not Uncounted.objects.exists()


def test_a_crash_in_counting_spares_the_move_and_the_sweep_mends_it(
    transactional_db, nearly_over, monkeypatch, caplog
):
    game = nearly_over()
    with monkeypatch.context() as patch:
        patch.setattr(CountingState, "save", crash)  # the very last write
        CountingState.objects.bulk_create([CountingState(pk=1)])
        move(game, 0, Resign())
    assert fresh(game).status == "finished"
    assert "The disk is full" in caplog.text
    assert not Summary.objects.exists()
    assert not ButtonTotal.objects.exists()

    tasks.count_waiting()
    assert_counted(1)


def test_a_game_that_cannot_be_read_does_not_hold_up_the_others(nearly_over):
    broken, _ = (move(nearly_over(), 0, Resign()) for _ in range(2))
    broken.moves.update(stored_events={"format": 0})
    tasks.count_waiting()
    assert Uncounted.objects.get().game == broken
    assert Summary.objects.count() == 1


def test_racing_endings_and_sweeps_count_each_game_once(transactional_db, nearly_over, caplog):
    endings = [partial(move, nearly_over(), 0, Resign()) for _ in range(4)]
    run_concurrently(*endings, tasks.count_waiting, tasks.count_waiting)
    tasks.count_waiting()
    assert_counted(4)
    assert "could not be counted" not in caplog.text


def test_racing_retries_count_a_game_once(transactional_db, nearly_over, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(count_finished_games, "count_game", crash)
        game = move(nearly_over(), 0, Resign())
    run_concurrently(*[partial(count_finished_games.count_game, game.pk)] * 4)
    assert_counted(1)


@pytest.mark.services
def test_a_last_move_does_not_wait_for_a_rebuild(transactional_db, nearly_over, caplog):
    game = nearly_over()
    CountingState.objects.create(pk=1)

    def end():
        connection.cursor().execute("SET lock_timeout = '5s'")
        move(game, 0, Resign())
        connection.cursor().execute("RESET lock_timeout")

    with transaction.atomic():
        CountingState.lock()
        run_concurrently(end)
    assert Uncounted.objects.exists()
    assert "lock timeout" not in caplog.text
    tasks.count_waiting()
    assert_counted(1)
