"""The limit on an account's API calls."""

from types import SimpleNamespace

import pytest

from api import call_limit

ANN, BOB = SimpleNamespace(pk=1), SimpleNamespace(pk=2)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(call_limit, "time", clock)
    return clock


def calls_allowed(player, most=2000):
    for made in range(most):
        try:
            call_limit.spend(player)
        except call_limit.TooManyCalls:
            return made
    return most


def test_an_allowance_runs_out_for_one_account_and_refills(clock):
    assert calls_allowed(ANN) == pytest.approx(600, abs=1)
    assert calls_allowed(BOB, most=5) == 5
    with pytest.raises(call_limit.TooManyCalls) as refusal:
        call_limit.spend(ANN)
    clock.now += refusal.value.wait
    assert calls_allowed(ANN) == pytest.approx(10, abs=1)


def test_playing_flat_out_never_meets_it_and_saves_nothing_up(clock):
    for _ in range(1000):
        assert calls_allowed(ANN, most=5) == 5
        call_limit.refund_for_move(ANN)
    assert calls_allowed(ANN) == pytest.approx(600, abs=1)


def test_it_can_be_lifted(clock, settings):
    settings.BUTTONMEN_RATE_LIMITS = False
    assert calls_allowed(ANN) == 2000
