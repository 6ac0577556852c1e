"""The computer in real server processes."""

import os
import re
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.docker_compose import compose_command, signed_in, wait_for_link
from tests.support.http_visitor import Visitor
from tests.support.processes import Process
from tests.support.server import ROOT
from tests.support.waiting import wait_until


def child_pids(server):
    """The ids of its child processes."""
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for each in lists for pid in _read(each).split()]


def _read(path):
    try:
        return path.read_text()
    except OSError:
        return ""


def has_ended(pid):
    return _read(Path(f"/proc/{pid}/stat")).rpartition(") ")[2][:1] in ("", "Z")


def next_turn(visitor, game):
    """The table, once it is the visitor's turn or the game is over."""

    def table():
        page = visitor.http.get(game).text
        if "card-alone" in page:  # a round was drawn, and its result hides the next
            visitor.send(
                game + "next-round/", result=re.search(r'name="result" value="(\d+)', page)[1]
            )
        return page if 'id="move"' in page or 'id="rematch"' in page else None

    return wait_until(table)


def follow_advice(visitor, game):
    def advised():
        page = visitor.send(game + "advice/").text
        return page if "Advice:" in page else None

    page = wait_until(advised).partition('id="move"')[2].partition("</form>")[0]
    fields = {}
    for tag in re.findall(r'<input [^>]*(?:type="hidden"| checked)[^>]*>', page):
        name, value = re.search(r'name="(.*?)" value="(.*?)"', tag).groups()
        fields.setdefault(name, []).append(value)
    kind = "choose" if "swing-X" in fields else "attack" if "attackers" in fields else "pass"
    visitor.send(game, move=kind, **fields)


def test_a_whole_game_outlasts_a_killed_child_and_a_killed_server(serve):
    site = serve()
    ann = Visitor(site, "Ann")
    assert child_pids(site) == []
    game = ann.challenge("Easy Computer", wins=1)
    (first,) = wait_until(lambda: child_pids(site))

    os.kill(first, signal.SIGKILL)
    follow_advice(ann, game)
    next_turn(ann, game)
    (second,) = child_pids(site)
    assert "numpy" not in _read(Path(f"/proc/{site.process.pid}/maps"))

    os.kill(second, signal.SIGSTOP)  # so that the server dies in the middle of its turn
    try:
        other = ann.challenge("Easy Computer")
        site.stop(signal.SIGKILL)
    finally:
        os.kill(second, signal.SIGCONT)
    wait_until(lambda: has_ended(second))
    site.start()
    ann.send(other, move="choose", seat=0, version=1, **{"swing-X": 4})
    next_turn(ann, other)

    while 'id="move"' in next_turn(ann, game):
        follow_advice(ann, game)
    assert "ERROR" not in site.output


@pytest.mark.services
def test_mail_goes_out_while_the_thinker_is_stuck(serve, smtp, tmp_path):
    variables = {"EMAIL_URL": smtp.url, "BUTTONMEN_MAIL_DELAY": 0, "PYTHONPATH": ROOT}
    web = serve(command=compose_command("web"), **variables)
    names = ("thinker", "worker", "beat")
    parts = [Process(compose_command(name), web.env, tmp_path / name) for name in names]
    with ExitStack() as running:
        for part in parts:
            part.start()
            running.callback(part.stop)
        ann = Visitor(web, "Ann")
        signed_in(web, "bob")
        game = ann.challenge("Easy Computer")
        (child,) = wait_until(lambda: child_pids(parts[0]))
        os.kill(child, signal.SIGSTOP)
        try:
            ann.send(game, move="choose", seat=0, version=1, **{"swing-X": 4})
            ann.challenge("Easy Computer")
            wait_for_link(smtp, ann.challenge("bob"))
        finally:
            os.kill(child, signal.SIGCONT)
        next_turn(ann, game)
        assert child_pids(web) == child_pids(parts[1]) == []
    assert [part.process.returncode for part in parts] == [0, 0, 0]
    wait_until(lambda: has_ended(child))
