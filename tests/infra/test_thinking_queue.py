"""The thinking queue and its child process."""

import os
import signal
from types import SimpleNamespace

import pytest

from infra.jobs import child_process, thinking_queue
from infra.jobs.thinking_queue import ComputationFailed, run_in_child


@pytest.fixture
def no_other_work(monkeypatch):
    monkeypatch.setattr(thinking_queue, "_urgent_steps", [])
    monkeypatch.setattr(thinking_queue, "_background_steps", [])


def test_one_child_answers_and_is_replaced_if_it_dies():
    first = run_in_child("os.getpid")
    assert run_in_child("os.getpid") == first != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert run_in_child("os.getpid") != first


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (("math.sqrt", -1), "ValueError"),
        (("os._exit", 1), "died"),
        (("numpy.float64", 1), "would load NumPy"),
    ],
)
def test_a_failure_is_explained_and_spoils_nothing(question, reason):
    with pytest.raises(ComputationFailed, match=reason):
        run_in_child(*question)
    assert run_in_child("math.sqrt", 4) == 2


def test_an_endless_call_times_out(monkeypatch):
    with monkeypatch.context() as hasty:
        hasty.setattr(child_process, "CALL_TIMEOUT", 0.05)
        with pytest.raises(ComputationFailed, match="no answer"):
            run_in_child("time.sleep", 60)
    assert run_in_child("math.sqrt", 4) == 2


def test_the_child_goes_once_it_is_idle(no_other_work, monkeypatch):
    pid = run_in_child("os.getpid")
    thinking_queue.run_pending()
    os.kill(pid, 0)
    monkeypatch.setattr(child_process, "IDLE_TIMEOUT", 0)
    thinking_queue.run_pending()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_urgent_work_goes_first_and_the_rest_takes_turns(no_other_work, caplog):
    waiting, done = {"review": 2, "lab": 2, "move": 1}, []

    def kind(name):
        def do_slice():
            if not waiting[name]:
                return False
            waiting[name] -= 1
            waiting["move"] += name == "lab"
            done.append(name)
            return True

        return do_slice

    thinking_queue.register(lambda: 1 / 0, urgent=True)
    thinking_queue.register(kind("review"))
    thinking_queue.register(kind("lab"))
    thinking_queue.register(kind("move"), urgent=True)
    thinking_queue.run_pending()
    assert done == ["move", "review", "lab", "move", "review", "lab", "move"]
    assert "ZeroDivisionError" in caplog.text


def test_endless_urgent_work_gives_way_now_and_then(no_other_work, monkeypatch):
    done = []
    monkeypatch.setattr(thinking_queue, "time", SimpleNamespace(monotonic=lambda: len(done) / 2))
    thinking_queue.register(lambda: done.append("move") or True, urgent=True)
    thinking_queue.register(lambda: done.append("review") or True)
    thinking_queue.run_pending(is_stopping=lambda: len(done) >= 10)
    assert done == (["move"] * 4 + ["review"]) * 2
