"""A site of our own, and the load that is put on it."""

import json
import runpy
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from re import findall
from statistics import median
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psutil
import psycopg

from tests.support.server import ROOT, Server, environment

API_LOAD = ROOT.parent / "shared/bench/api_load"
PAIRS = 8
PASSWORD = "a benchmark's own"
WARM_UP = 5  # seconds

_SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.turns.settings",
    "BUTTONMEN_RATE_LIMITS": "off",
    # Notices fall due within the run, so what the worker does with them is counted.
    "BUTTONMEN_MAIL_DELAY": WARM_UP,
    "BUTTONMEN_ACTIVE_SECONDS": 300,
    **dict.fromkeys(["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL"], ""),
}
_MAKE_PLAYERS = f"""
for n in range(1, {2 * PAIRS + 1}):
    Player.objects.create_user(f"bench{{n}}", f"bench{{n}}@example.com", {PASSWORD!r})
"""


class Run(NamedTuple):
    turns_a_second: float
    ms_a_turn: list[float]  # of CPU, for each server
    slow_move_ms: float  # the 99th percentile, by the clock
    errors: int


@contextmanager
def serving(*arguments: str, **variables: str) -> Iterator[Any]:
    with tempfile.TemporaryDirectory(prefix="buttonmen-benchmark-") as folder:
        env = environment(**_SETTINGS | variables, BUTTONMEN_DATA=Path(folder, "data"))
        site = Server([ROOT / "bin/serve", *arguments], env, Path(folder, "output"))
        try:
            site.start()
            site.manage("shell", "-c", _MAKE_PLAYERS)
            yield site
        finally:
            site.stop()


def cpu_seconds(server: Any) -> float:
    """Of it and all that it has started, those that have ended included."""
    total = 0.0
    for process in server.family():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def play(servers: Sequence[Any], seconds: float) -> Run:
    """The site comes first, and then its services."""
    early = _api_load(servers[0], WARM_UP)
    before = [cpu_seconds(server) for server in servers]
    report = _api_load(servers[0], seconds)
    spent = [cpu_seconds(server) - was for server, was in zip(servers, before, strict=True)]
    return Run(
        report["turns_per_s"],
        [1000 * each / report["turns"] for each in spent],
        report["calls"]["submitTurn"]["p99_ms"],
        sum([*early["errors"].values(), *report["errors"].values()]),
    )


def _api_load(site: Any, seconds: float) -> Any:
    arguments = [f"{site.url}/api/responder", "bench{}", PASSWORD, str(PAIRS), str(seconds)]
    done = subprocess.run([sys.executable, API_LOAD, *arguments], capture_output=True, text=True)
    report = json.loads(done.stdout or "{}")
    if not report.get("turns"):
        sys.exit(f"No turn was played.\n{done.stdout}{done.stderr}{site.output}")
    return report


def empty_view_ms(servers: Sequence[Any], each: int = 400) -> float:
    """CPU for one request through all the middleware, with as many clients as pairs."""

    def ask(_: int) -> None:
        with closing(HTTPConnection("127.0.0.1", servers[0].port, timeout=10)) as connection:
            for _ in range(each):
                connection.request("GET", "/api/empty")
                response = connection.getresponse()
                assert (response.status, response.read()) == (200, b"")

    before = sum(map(cpu_seconds, servers))
    with ThreadPoolExecutor(PAIRS) as clients:
        list(clients.map(ask, range(PAIRS)))
    return 1000 * (sum(map(cpu_seconds, servers)) - before) / (PAIRS * each)


def statements(site: Any, postgres: Any) -> dict[str, float]:
    """For each call of one game, how many PostgreSQL logs. Medians leave out the worker's."""
    generator, counts = runpy.run_path(str(API_LOAD)), defaultdict(list)

    class Counted(generator["Player"]):  # type: ignore[misc,name-defined]
        def call(self, kind: str, **arguments: object) -> Any:
            log.read()
            reply = super().call(kind, **arguments)
            counts[kind].append(len(findall(r"LOG:  (?:statement:|execute )", log.read())))
            return reply

    url = urlsplit(f"{site.url}/api/responder")
    with _logging_statements(postgres), postgres.log.open() as log:
        pair = [Counted(url, name) for name in ("bench1", "bench2")]
        for player in pair:
            player.call("login", username=player.name, password=PASSWORD)
        generator["play_game"](pair, time.monotonic() + 30)
    return {kind: median(each) for kind, each in counts.items()}


@contextmanager
def _logging_statements(postgres: Any) -> Iterator[None]:
    with psycopg.connect(postgres.url, autocommit=True) as database:
        database.execute("ALTER SYSTEM SET log_statement = 'all'")
        database.execute("SELECT pg_reload_conf()")
        yield
        database.execute("ALTER SYSTEM RESET log_statement")
        database.execute("SELECT pg_reload_conf()")
