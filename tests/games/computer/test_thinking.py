import os
import signal
from types import SimpleNamespace

import pytest

from games.computer import child, thinking
from games.computer.thinking import ThinkingFailed, think


@pytest.fixture
def no_other_work(monkeypatch):
    monkeypatch.setattr(thinking, "_urgent", [])
    monkeypatch.setattr(thinking, "_patient", [])


def test_one_child_answers_and_is_replaced_if_it_dies():
    first = think("os.getpid")
    assert think("os.getpid") == first != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert think("os.getpid") != first


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (("math.sqrt", -1), "ValueError"),
        (("os._exit", 1), "died"),
        (("numpy.float64", 1), "would load NumPy"),
    ],
)
def test_a_failure_is_explained_and_spoils_nothing(question, reason):
    with pytest.raises(ThinkingFailed, match=reason):
        think(*question)
    assert think("math.sqrt", 4) == 2


def test_an_endless_thought_is_cut_short(monkeypatch):
    with monkeypatch.context() as hasty:
        hasty.setattr(child, "PATIENCE", 0.05)
        with pytest.raises(ThinkingFailed, match="no answer"):
            think("time.sleep", 60)
    assert think("math.sqrt", 4) == 2


def test_the_child_goes_once_it_is_idle(no_other_work, monkeypatch):
    pid = think("os.getpid")
    thinking.work()
    os.kill(pid, 0)
    monkeypatch.setattr(child, "IDLE_SECONDS", 0)
    thinking.work()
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

    thinking.register(lambda: 1 / 0, urgent=True)
    thinking.register(kind("review"))
    thinking.register(kind("lab"))
    thinking.register(kind("move"), urgent=True)
    thinking.work()
    assert done == ["move", "review", "lab", "move", "review", "lab", "move"]
    assert "ZeroDivisionError" in caplog.text


def test_endless_urgent_work_gives_way_now_and_then(no_other_work, monkeypatch):
    done = []
    monkeypatch.setattr(thinking, "time", SimpleNamespace(monotonic=lambda: len(done) / 2))
    thinking.register(lambda: done.append("move") or True, urgent=True)
    thinking.register(lambda: done.append("review") or True)
    thinking.work(is_stopping=lambda: len(done) >= 10)
    assert done == (["move"] * 4 + ["review"]) * 2
