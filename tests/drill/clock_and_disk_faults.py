"""Drill steps in which the machine's clock is changed and its disk fills. Long form only."""

import resource
import time
from datetime import UTC, datetime, timedelta

import psutil

from buttonmen import Choose, storage
from tests.drill.background_load import WAIT_TIMEOUT, ApiGame
from tests.drill.user_checks import NAMES
from tests.support.faked_clock import step_clock
from tests.support.waiting import wait_until

HOUR, YEAR = 3600, 365 * 24 * 3600


def run(drill):
    if drill.site.is_long:
        if "serve" in drill.site.parts:
            fill_disk(drill)
        put_clock_back(drill)
        jump_and_correct(drill)


def fill_disk(drill):
    """Check that moves are refused on a full disk.

    A file size limit stands in, needing no mount.
    """
    web, api = drill.site.webs[0], drill.checks.api
    process = psutil.Process(web.process.pid)
    unlimited = process.rlimit(resource.RLIMIT_FSIZE)
    with drill._fault("Fill the disk"):
        table = ApiGame(api, NAMES[:2])
        position = table.game["position"]
        drill.checks.challenge()
        drill.checks.see_mail()
        process.rlimit(resource.RLIMIT_FSIZE, (0, unlimited[1]))
        try:
            move = {"version": table.game["version"], "seat": 0}
            move["action"] = storage.dump(Choose({"X": 9}))["data"]
            reply = api.send(web, "Ann", f"{table.path}/moves", move)
            assert reply.status_code == 503, f"A move got {reply.status_code}."
            assert "no room on its disk" in reply.text, "The refusal did not say why."
            assert "disk_full" in _problems(drill), "The health check missed the full disk."
        finally:
            process.rlimit(resource.RLIMIT_FSIZE, unlimited)
        drill.checks.wait_for_health()
        # Not the version, which also goes up when the clocks are given the lost time back.
        assert table.look(0)["position"] == position, "A refused move was made."


def put_clock_back(drill):
    with drill._fault("Put the clock back an hour"):
        drill.checks.challenge()
        step_clock(drill.site.folder / "clock", -HOUR)
        drill.checks.wait_for_health("clock_changed")
        drill.checks.see_mail()
        drill.checks.challenge()  # its mail needs beat


def jump_and_correct(drill):
    """Put the clock forward a year, and correct it once deadlines and sweeps have followed it."""
    table = ApiGame(drill.checks.api, NAMES[:2])
    offset = int((drill.site.folder / "clock").read_text())
    whole = _time_left(table) + timedelta(seconds=-offset, minutes=1)
    with drill._fault("Put the clock forward a year, and correct it"):
        step_clock(drill.site.folder / "clock", YEAR)
        wait_until(lambda: _time_left(table).days >= 365 or time.sleep(1), timeout=WAIT_TIMEOUT)
        drill.play()
        drill.checks.challenge()
        drill.checks.see_mail()
        drill.checks.challenge()
        step_clock(drill.site.folder / "clock", 0)
        wait_until(
            lambda: _time_left(table) <= whole or time.sleep(1),
            timeout=WAIT_TIMEOUT,
            otherwise=lambda: f"A deadline is still {_time_left(table)} away.",
        )
        assert _time_left(table) > whole - timedelta(minutes=10), "A clock lost time."
        drill.checks.wait_for_health("clock_changed")


def _time_left(table):
    deadlines = [seat["deadline"] for seat in table.look(0)["seats"] if seat["deadline"]]
    assert deadlines, "A game was ended by the change of clock."
    return datetime.fromisoformat(min(deadlines)) - datetime.now(UTC)


def _problems(drill):
    reply = drill.checks.api.http.get(f"{drill.site.webs[0].url}/health")
    assert reply.status_code == 503, f"/health gave {reply.status_code}."
    return reply.json()["problems"]
