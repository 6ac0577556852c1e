"""Measures the server time and statements of the forum's pages, at full size and at a tenth.

    python -m benchmarks.forum [POSTS]

There is a player for every ten posts. The database is a throwaway one: on the PostgreSQL server
that DATABASE_URL names, or else SQLite. PostgreSQL's own CPU is counted if it runs on this machine.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from django.db import connection

from benchmarks.home import throwaway_site

MAX_MS = 100
REPEATS = 7


class Figures(NamedTuple):
    least: float
    median: float
    cpu: float
    statements: int


def main(posts: int) -> bool:
    with throwaway_site():
        small, large = measure(posts // 10), measure(posts)
    print(f"\n{'clock, ms':>13}{'CPU':>6}{'statements':>13}\n least median{'':6}  full tenth")
    is_met = True
    for name, figures in large.items():
        is_good = figures.median < MAX_MS and figures.statements == small[name].statements
        is_met &= is_good
        numbers = "".join(f"{each:6.0f}" for each in (*figures, small[name].statements))
        print(f"{numbers}  {name}{'' if is_good else '  MISSED'}")
    return is_met


def measure(posts: int) -> dict[str, Figures]:
    from django.test import Client

    from benchmarks import forum_posts as made
    from community.forum.unread import Unread
    from community.forum.web.thread_paging import place_of

    site = made.fill(posts)
    behind, caught_up = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
    behind.force_login(site.behind)
    caught_up.force_login(site.caught_up)
    board, thread = site.board.get_absolute_url(), site.long_thread.get_absolute_url()
    last_page = place_of(site.board.threads.order_by("last_post_at")[30])
    pages = {
        "front page": "/forum/",
        "largest board": board,
        "largest board, last page": f"{board}?before={last_page}",
        "longest thread": thread,
        "longest thread, last page": f"{thread}?page=1000000",
        "search, a rare word": f"/forum/search/?q={made.RARE}",
        "search, a word in no post": "/forum/search/?q=nowhere",
        "search, the commonest word": f"/forum/search/?q={made.COMMON[0]}",
        "search, the five commonest": f"/forum/search/?q={'+'.join(made.COMMON[:5])}",
        "search, common but only long ago": f"/forum/search/?q={made.OLD}",
        "search, two common words that never meet": f"/forum/search/?q={'+'.join(made.APART)}",
        "search, a word and a player": f"/forum/search/?q={made.COMMON[0]}&by={site.talker}",
        "feed": "/forum/feed.atom",
        "a board's feed": f"{board}feed.atom",
    }

    def fetch(client: Client, url: str):
        def call() -> None:
            assert client.get(url, headers={"Accept-Encoding": "gzip"}).status_code == 200, url

        return call

    # Having read everything is the slow case, since no unread thread ends the count early.
    calls = {name: fetch(caught_up, url) for name, url in pages.items()} | {
        "largest board, nothing read": fetch(behind, board),
        "unread list, nothing read": fetch(behind, "/forum/unread/"),
        "unread count, nothing read": lambda: Unread(site.behind).count,
        "unread count, everything read": lambda: Unread(site.caught_up).count,
    }
    assert Unread(site.caught_up).count == 0 < Unread(site.behind).count
    caught_up.get("/forum/")  # loads the middleware and the templates that all pages share
    return {name: figures_of(call) for name, call in calls.items()}


def figures_of(call) -> Figures:
    from community import player_markup

    walls, cpus, statements = [], [], []

    def counted(execute, *arguments):
        statements[-1] += 1
        return execute(*arguments)

    for _ in range(REPEATS):
        player_markup._compressed_html.cache_clear()
        statements.append(0)
        wall, cpu = time.perf_counter(), cpu_seconds()
        with connection.execute_wrapper(counted):
            call()
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (cpu_seconds() - cpu))
    # The fewest, since a request now and then also notes that the player is about.
    return Figures(min(walls), median(walls), median(cpus), min(statements))


def cpu_seconds() -> float:
    """Return the CPU seconds of this process, and of its PostgreSQL backend if Linux tells them."""
    seconds = time.process_time()
    if connection.vendor == "postgresql":
        with suppress(OSError):
            backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
            seconds += int(backend.read_text().split()[0]) / 1e9
    return seconds


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if len(sys.argv) > 1 else 500_000))
