"""Which thread answers a request."""

import asyncio
from threading import Barrier, Event

import pytest

from buttonmen_site import threads
from buttonmen_site.threads import Threads


def together(*works):
    async def run_all():
        pool = Threads()
        return await asyncio.wait_for(asyncio.gather(*map(pool.run, works)), 20)

    return asyncio.run(run_all())


def test_the_usual_threads_do_all_that_they_can_keep_up_with(monkeypatch):
    monkeypatch.setattr(threads, "PATIENCE", 60)
    assert together(*[threads.is_usual] * 50) == [True] * 50


def test_requests_that_are_held_up_hold_up_no_others():
    count = threads.USUAL + threads.SPARE
    everyone = Barrier(count, timeout=20)

    def wait_for_the_rest():
        everyone.wait()
        return threads.is_usual()

    assert sorted(together(*[wait_for_the_rest] * count)).count(True) == threads.USUAL


def test_a_failure_reaches_its_own_request_and_costs_no_thread(monkeypatch):
    monkeypatch.setattr(threads, "PATIENCE", 60)

    async def fail_and_go_on():
        pool = Threads()
        for _ in range(threads.USUAL + 1):
            with pytest.raises(ZeroDivisionError):
                await pool.run(lambda: 1 / 0)
        return await pool.run(lambda: "answered")

    assert asyncio.run(asyncio.wait_for(fail_and_go_on(), 20)) == "answered"


def test_the_answer_to_a_request_that_was_given_up_is_dropped_quietly(monkeypatch, caplog):
    monkeypatch.setattr(threads, "PATIENCE", 60)
    monkeypatch.setattr(threads, "USUAL", 1)

    async def give_up_and_go_on():
        pool, given_up = Threads(), Event()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(pool.run(given_up.wait), 0.01)
        given_up.set()
        return await pool.run(lambda: "answered")

    assert asyncio.run(give_up_and_go_on()) == "answered"
    assert not caplog.records
