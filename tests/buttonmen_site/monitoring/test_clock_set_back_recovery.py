"""The machine's clock is changed under a running site. The drill does it to real processes."""

import asyncio
import time
from datetime import UTC, datetime, timedelta

import pytest
from celery import Celery
from django.core.cache import cache
from django.utils import timezone

from accounts import last_active
from buttonmen_site.monitoring import health
from buttonmen_site.monitoring.heartbeats import record_web_heartbeat
from games import rate_limits
from games.clocks import outages, timeouts
from games.clocks.vacation import begin_vacation
from games.models import Game, Heartbeat
from infra.internals import celery_scheduler
from infra.internals.in_process_channel_layer import InProcessChannelLayer
from notifications.models import Notice
from tests.support.games import challenge, duel, fresh
from tests.support.mail_fixtures import to
from tests.support.tournaments import after_sweep, organise

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
YEAR = 365 * DAY


@pytest.fixture
def step(post, db):
    """Change the clock. The sweeps come both before the next heartbeat and after it."""

    def sweep():
        timeouts.enforce_strict_clocks()
        timeouts.end_abandoned_games()

    def step(span):
        post.now += span
        sweep()
        record_web_heartbeat()
        sweep()

    record_web_heartbeat()
    return step


def time_left(game, seat=1):
    return fresh(game).all_seats[seat].deadline - timezone.now()


@pytest.mark.parametrize("jump", [HOUR, YEAR, -HOUR, -YEAR])
def test_a_strict_clock_survives_a_step_and_its_correction(step, ann, bob, jump):
    game = duel(ann, bob, move_time=5 * MINUTE)
    Game.objects.update(strict_clock=True)
    for span in (jump, -jump):
        step(span)
        assert time_left(game) == 5 * MINUTE
    assert fresh(game).version == game.version + 2


def test_a_turn_that_began_just_after_the_clock_went_back_keeps_its_time(step, post, ann, bob):
    post.now -= HOUR
    game = duel(ann, bob, move_time=5 * MINUTE)
    step(timedelta())
    assert time_left(game) == 5 * MINUTE


def test_a_jump_that_no_heartbeat_saw_is_undone_too(step, post, ann, bob):
    post.now += YEAR
    game = duel(ann, bob, move_time=DAY)
    step(-YEAR)
    assert time_left(game) == DAY


def test_a_jump_abandons_no_game_but_thirty_real_days_do(step, post, ann, bob):
    game = duel(ann, bob, move_time=DAY)
    post.now += 2 * DAY
    Heartbeat.note(Heartbeat.Part.WEB)
    step(YEAR)
    step(-YEAR)
    assert time_left(game) == -DAY
    post.now += 30 * DAY
    Heartbeat.note(Heartbeat.Part.WEB)
    step(timedelta())
    assert fresh(game).is_over


@pytest.mark.parametrize("jump", [HOUR, 20 * DAY, YEAR, -YEAR])
def test_a_vacation_outlasts_a_step_and_its_correction(step, ann, bob, jump):
    game = duel(ann, bob, move_time=DAY)
    begin_vacation(bob.pk, 10)
    step(jump)
    step(-jump)
    bob.refresh_from_db()
    assert bob.vacation_until - timezone.now() == 10 * DAY
    assert (time_left(game, 0), time_left(game, 1)) == (DAY, 11 * DAY)


def test_mail_that_was_waiting_goes_after_its_usual_delay(step, post, ann, bob):
    step(YEAR)
    last_active.record_activity(bob)
    challenge(ann, bob)
    step(-YEAR)
    assert post.after(minutes=1) == []
    assert to(post.after(minutes=5)) == ["bob"]
    assert not Notice.objects.filter(created_at__gt=post.now).exists()


def test_a_clock_that_is_reset_to_long_ago_redates_no_history(step, post, ann, bob):
    challenge(ann, bob)
    made_at = post.now
    post.after(minutes=10)
    step(-30 * YEAR)
    assert Notice.objects.get().created_at == Game.objects.get().changed_at == made_at


def test_allowances_are_renewed_once(step, ann):
    everything = {rate_limits.MESSAGE_EDITS: rate_limits.MESSAGE_EDITS.count}
    rate_limits.spend(ann.pk, everything)
    step(-HOUR)
    rate_limits.spend(ann.pk, everything)
    cache.set("throttle", 1, timeout=None)
    Heartbeat.note(Heartbeat.Part.WEB, timezone.now() + HOUR)  # by a server whose clock disagrees
    step(timedelta())
    assert cache.get("throttle") == 1


def test_what_cannot_be_undone_waits_an_hour_after_a_jump(step, post, ann):
    before = post.now
    event = organise(ann, start="at_time", starts_at=post.now + DAY)
    step(YEAR)
    assert outages.trusted_time() == before
    assert after_sweep(event).is_open
    post.now += HOUR
    Heartbeat.note(Heartbeat.Part.WEB)
    assert not after_sweep(event).is_open


def test_health_believes_no_heartbeat_from_the_future(step, post):
    for part in ("worker", "thinker"):
        Heartbeat.note(part)
    post.now -= HOUR
    assert health.report()["problems"] == ["clock_changed", "worker_stalled", "thinker_stalled"]
    record_web_heartbeat()
    assert health.report()["problems"] == ["clock_changed"]
    post.now += 5 * MINUTE
    assert health.report()["problems"] == ["worker_stalled", "thinker_stalled"]


def test_an_open_page_still_hears_after_a_jump(monkeypatch):
    async def listen():
        layer, later = InProcessChannelLayer(), time.time() + YEAR.total_seconds()
        await layer.group_add("table", "page")
        monkeypatch.setattr(time, "time", lambda: later)
        await layer.group_send("table", {"type": "moved"})
        return await asyncio.wait_for(layer.receive("page"), 10)

    assert asyncio.run(listen()) == {"type": "moved"}


@pytest.mark.parametrize("jump", [-3600, 3600])
def test_beat_keeps_its_pace(monkeypatch, jump):
    clock, sent = {"elapsed": 0, "offset": 1_900_000_000}, []
    app = Celery(set_as_current=False)
    app.conf.update(beat_schedule={"sweep": {"task": "sweep", "schedule": 10}}, result_expires=None)
    monkeypatch.setattr(app, "now", lambda: datetime.fromtimestamp(sum(clock.values()), UTC))
    monkeypatch.setattr(celery_scheduler, "_clock_offset", lambda: clock["offset"])
    scheduler = celery_scheduler.ClockSafeScheduler(app)
    scheduler.producer = None
    scheduler.apply_entry = lambda *args, **kwargs: sent.append(clock["elapsed"])
    for second in range(35):
        clock["elapsed"] = second
        clock["offset"] += jump * (second == 15)
        scheduler.tick()
    assert sent == [10, 20, 30]
