from datetime import timedelta

import pytest
from django.utils import timezone

from analysis.jobs import actions
from analysis.jobs import thinking as slices
from analysis.jobs.working import HOLD, MOST_TRIES, work_a_slice
from analysis.lab.findings import Entrant, Findings
from analysis.models import Job
from games.computer.thinking import work
from games.errors import Refused
from tests.support.pages import words

POSITION = {"red": "d6:6", "white": "d6:1"}


def ask(player, size):
    return actions.ask(player, Job.Kind.LAB, (Entrant(f"({size})"), Entrant("(20)")))


def steps_taken():
    return [job.found(Findings).moves for job in Job.objects.order_by("pk")]


def test_players_take_turns_however_much_each_has_asked(ann, bob, here):
    ask(ann, 4), ask(ann, 6), ask(ann, 8), ask(bob, 10)
    for _ in range(6):
        work_a_slice()
    assert steps_taken() == [1, 1, 1, 3]


def test_a_job_whose_worker_died_goes_on_from_its_last_slice(ann, here):
    ask(ann, 4)
    work_a_slice()
    Job.objects.update(held_until=timezone.now() + HOLD, tries=1)
    assert not work_a_slice()
    Job.objects.update(held_until=timezone.now())
    work_a_slice()
    assert steps_taken() == [2]


def test_a_failing_job_says_so_and_can_be_asked_again(ann, signed_in, here, monkeypatch):
    client, tries = signed_in(ann), []
    address = client.post("/board/", POSITION).url
    with monkeypatch.context() as broken:
        broken.setitem(slices.STEPS, "board", lambda position: tries.append(1) or 1 / 0)
        work()
    assert len(tries) == MOST_TRIES
    assert "could not finish this" in words(client.get(address))
    client.post("/board/", POSITION)
    work()
    assert "100% exact" in words(client.get(address))


def test_the_hours_allowance(ann, bob, signed_in, monkeypatch):
    monkeypatch.setitem(actions.EACH_HOUR, Job.Kind.BOARD, 2)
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
    work_a_slice(), work_a_slice()
    Job.objects.filter(asked_by=ann).update(status=Job.Status.DONE)
    ask(ann, 8)
    work_a_slice()
    assert steps_taken() == [2, 1, 0]
