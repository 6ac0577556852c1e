"""Analysis jobs: fair scheduling, recovery from failures, and each player's limits."""

from datetime import timedelta

import pytest
from django.utils import timezone

from analysis.jobs import actions
from analysis.lab.results import LabButton, SimulationResults
from analysis.models import Job
from analysis.worker import child_process as slices
from analysis.worker.job_runner import CLAIM_TIMEOUT, MAX_TRIES, run_next_slice
from games.errors import Refused
from infra.jobs.thinking_queue import run_pending
from infra.rate_limits import HOUR, RateLimit
from tests.support.page_reading import words

POSITION = {"red": "d6:6", "white": "d6:1"}


def ask(player, size):
    return actions.request_job(player, Job.Kind.LAB, (LabButton(f"({size})"), LabButton("(20)")))


def steps_taken():
    return [job.results(SimulationResults).moves for job in Job.objects.order_by("pk")]


def test_players_take_turns_however_much_each_has_asked(ann, bob, here):
    ask(ann, 4), ask(ann, 6), ask(ann, 8), ask(bob, 10)
    for _ in range(6):
        run_next_slice()
    assert steps_taken() == [1, 1, 1, 3]


def test_a_job_whose_worker_died_goes_on_from_its_last_slice(ann, here):
    ask(ann, 4)
    run_next_slice()
    Job.objects.update(held_until=timezone.now() + CLAIM_TIMEOUT, tries=1)
    assert not run_next_slice()
    Job.objects.update(held_until=timezone.now())
    run_next_slice()
    assert steps_taken() == [2]


def test_a_failing_job_says_so_and_can_be_asked_again(ann, signed_in, here, monkeypatch):
    client, tries = signed_in(ann), []
    address = client.post("/board/", POSITION).url
    with monkeypatch.context() as broken:
        broken.setitem(slices.COMPUTATIONS, "board", lambda position: tries.append(1) or 1 / 0)
        run_pending()
    assert len(tries) == MAX_TRIES
    assert "could not finish this" in words(client.get(address))
    client.post("/board/", POSITION)
    run_pending()
    assert "100% exact" in words(client.get(address))


def test_the_hours_allowance(ann, bob, signed_in, monkeypatch):
    monkeypatch.setitem(actions.LIMITS, Job.Kind.BOARD, RateLimit(2, HOUR))
    client = signed_in(ann)

    def status(size):
        return client.post("/board/", POSITION | {"red": f"d{size}:1"}).status_code

    assert [status(size) for size in (4, 6, 8, 4)] == [302, 302, 429, 302]
    refused = client.post("/board/", POSITION)
    assert b"try again in 60 minutes" in refused.content
    assert b'value="d6:6"' in refused.content
    assert signed_in(bob).post("/board/", POSITION).status_code == 302
    Job.objects.update(asked_at=timezone.now() - timedelta(minutes=61))
    assert status(8) == 302


def test_only_so_much_at_once(ann):
    ask(ann, 4), ask(ann, 6), ask(ann, 8)
    with pytest.raises(Refused, match="3 things"):
        ask(ann, 10)


def test_a_stream_of_short_jobs_does_not_jump_the_queue(ann, bob, here):
    ask(bob, 4), ask(ann, 6)
    run_next_slice(), run_next_slice()
    Job.objects.filter(asked_by=ann).update(status=Job.Status.DONE)
    ask(ann, 8)
    run_next_slice()
    assert steps_taken() == [2, 1, 0]
