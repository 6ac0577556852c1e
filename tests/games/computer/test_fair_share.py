"""The computer's time is shared equally between the players who wait for it."""

from itertools import count

import pytest

from buttonmen import Choose
from games.computer import advice, moves
from games.models import Advice, Seat
from infra.jobs import fair_share, thinking_queue
from tests.support.games import challenge


@pytest.fixture
def quick(monkeypatch):
    """Make every computation take one second, and forget who has been served."""
    monkeypatch.setattr(fair_share, "monotonic", count().__next__)
    monkeypatch.setattr(moves, "_fair_share", fair_share.FairShare())
    monkeypatch.setattr(advice, "_fair_share", fair_share.FairShare())


def test_time_is_shared_and_a_newcomer_has_none_saved_up(monkeypatch):
    now, served, line = [0], [], fair_share.FairShare()
    monkeypatch.setattr(fair_share, "monotonic", lambda: now[0])
    for costs in [{1: 3}] * 5 + [{1: 3, 2: 1}] * 9:
        player, cost = line.in_order(costs)[0]
        with line.charging(player):
            now[0] += cost
        served.append(player)
    assert served[5:] == [2, 2, 2, 1, 2, 2, 2, 1, 2]


def test_one_players_many_games_do_not_hold_up_anothers(ann, bob, easy, quick, monkeypatch):
    monkeypatch.setattr(thinking_queue, "run_in_child", lambda *_: Choose({"X": 6}))
    games = [challenge(player, easy).pk for player in (ann, ann, ann, ann, bob, bob)]
    for _ in range(4):
        moves.play_next_turn()
    waiting = Seat.objects.filter(player=easy, awaited_since__isnull=False)
    assert [seat.game_id for seat in waiting] == games[2:4]


def test_one_players_many_requests_for_advice_do_not_either(ann, bob, easy, quick, monkeypatch):
    monkeypatch.setattr(thinking_queue, "run_in_child", lambda *_: (Choose({"X": 6}), 0.5, False))
    asked = [advice.request_advice(challenge(each, easy).pk, each) for each in (ann, ann, ann, bob)]
    for _ in range(2):
        advice.answer_next_request()
    assert list(Advice.objects.filter(is_pending=True).order_by("pk")) == asked[1:3]
