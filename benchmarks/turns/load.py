"""Starts the site for the turns benchmark, and puts each kind of load on it."""

import asyncio
import json
import runpy
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from re import findall
from statistics import median
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psycopg

from benchmarks.live import simulated_tabs
from benchmarks.live.prepared_games import PreparedGame, prepare_games
from benchmarks.measured_server import Site, served
from tests.support.server import ROOT, Server

API_LOAD = ROOT.parent / "shared/bench/api_load"
PAIRS = 8
PASSWORD = "a benchmark's own"
WARM_UP = 5  # seconds

_SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.turns.settings",
    # Notices fall due within the run, so what the worker does with them is counted.
    "BUTTONMEN_MAIL_DELAY": WARM_UP,
    "BUTTONMEN_ACTIVE_SECONDS": 300,
}
_MAKE_PLAYERS = f"""
for n in range(1, {2 * PAIRS + 1}):
    Player.objects.create_user(f"bench{{n}}", f"bench{{n}}@example.com", {PASSWORD!r})
"""


class Run(NamedTuple):
    turns_a_second: float
    ms_a_turn: list[float]  # of CPU, for each of the site's parts
    slow_move_ms: float  # the 99th percentile, by the clock
    errors: int


@contextmanager
def serving(workers: int = 1, *, default_set_up: bool = False) -> Iterator[Site]:
    with served("--workers", str(workers), default_set_up=default_set_up, **_SETTINGS) as site:
        site.server.manage("shell", "-c", _MAKE_PLAYERS)
        yield site


def play(site: Site, seconds: float) -> Run:
    """Warm up, run the load generator for this long, and return its figures."""
    early = _api_load(site.server, WARM_UP)
    before = site.cpu_seconds_by_part()
    report = _api_load(site.server, seconds)
    spent = [now - was for now, was in zip(site.cpu_seconds_by_part(), before, strict=True)]
    return Run(
        report["turns_per_s"],
        [1000 * each / report["turns"] for each in spent],
        report["calls"]["submitTurn"]["p99_ms"],
        sum([*early["errors"].values(), *report["errors"].values()]),
    )


def _api_load(server: Server, seconds: float) -> Any:
    arguments = [f"{server.url}/api/responder", "bench{}", PASSWORD, str(PAIRS), str(seconds)]
    done = subprocess.run([sys.executable, API_LOAD, *arguments], capture_output=True, text=True)
    report = json.loads(done.stdout or "{}")
    if not report.get("turns"):
        sys.exit(f"No turn was played.\n{done.stdout}{done.stderr}{server.output}")
    return report


def browser_games(site: Site, rounds: int) -> list[list[PreparedGame]]:
    """Return a list of games for each round, with one game for every pair."""
    tables = prepare_games(site, playing=rounds * PAIRS)
    return [tables[first::rounds] for first in range(rounds)]


def browser_move_ms(site: Site, tables: Sequence[PreparedGame]) -> float:
    """Return the CPU ms for each move, with all these games played at once as `api_load` does."""

    async def play_all() -> None:
        async with simulated_tabs.client(site.server.url) as http:
            await asyncio.gather(*(simulated_tabs.play(http, table) for table in tables))

    before = site.cpu_seconds()
    asyncio.run(play_all())
    return 1000 * (site.cpu_seconds() - before) / sum(len(table.moves) for table in tables)


def empty_view_ms(site: Site, each: int = 400) -> float:
    """Return the CPU ms of one request through all the middleware, with a client for each pair."""

    def ask(_: int) -> None:
        with closing(HTTPConnection("127.0.0.1", site.server.port, timeout=10)) as connection:
            for _ in range(each):
                connection.request("GET", "/api/empty")
                response = connection.getresponse()
                assert (response.status, response.read()) == (200, b"")

    before = site.cpu_seconds()
    with ThreadPoolExecutor(PAIRS) as clients:
        list(clients.map(ask, range(PAIRS)))
    return 1000 * (site.cpu_seconds() - before) / (PAIRS * each)


def statements(site: Site) -> dict[str, float]:
    """Return how many SQL statements each call of a game makes. Medians leave out the worker's."""
    generator, counts = runpy.run_path(str(API_LOAD)), defaultdict(list)

    class Counted(generator["Player"]):  # type: ignore[misc,name-defined]
        def call(self, kind: str, **arguments: object) -> Any:
            log.read()
            reply = super().call(kind, **arguments)
            counts[kind].append(len(findall(r"LOG:  (?:statement:|execute )", log.read())))
            return reply

    url = urlsplit(f"{site.server.url}/api/responder")
    with _logging_statements(site.postgres), site.postgres.log.open() as log:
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
