"""Measures how soon the opponent hears of a move while thousands of other pages are open.

Each of them is signed in and in view, so it asks for its stamp as `live-updates.js` does. It is
measured again while open games are posted, which makes every home page and lobby fetch itself.
"""

import argparse
import asyncio
import gc
import itertools
import re
import resource
import sys
import time
from statistics import median, quantiles

import httpx

from benchmarks.live.prepared_games import PreparedGame, prepare_games
from benchmarks.live.simulated_tabs import CSRF_TOKEN, Tab, client, play
from benchmarks.measured_server import Site, report, served

MAX_MS, MAX_KB = 100, 50
IDLE_TABLES, GAMES = 100, 4
ASK_EVERY, POST_EVERY, MOVE_EVERY = 25, 10, 0.15  # seconds
OPEN_BATCH_SIZE = 10


async def open_tabs(http: httpx.AsyncClient, tables: list[PreparedGame], size: int) -> list[Tab]:
    """Open this many pages.

    Of every twenty, sixteen are games, three home pages and one the lobby.
    """
    pages = [
        (path, login)
        for table in tables
        for login in table.logins
        for path in [*[table.path] * 16, "/", "/", "/", "/games/open/"]
    ]
    tabs = [Tab(http, *page) for page in itertools.islice(itertools.cycle(pages), size)]
    for first in range(0, size, OPEN_BATCH_SIZE):
        await asyncio.gather(*(tab.open() for tab in tabs[first : first + OPEN_BATCH_SIZE]))
    return tabs


async def keep_asking(tabs: list[Tab]) -> None:
    began = time.monotonic()
    for asked, tab in enumerate(itertools.cycle(tabs)):
        await asyncio.sleep(began + asked * ASK_EVERY / len(tabs) - time.monotonic())
        await tab.socket.send("?")


async def keep_up(tab: Tab) -> None:
    while True:
        await tab.catch_up(await tab.hear())


async def keep_posting(host: Tab) -> None:
    while True:
        page = (await host.http.get("/games/new/", headers=host.headers)).text
        [token] = re.findall(r'name="token" value="(.*?)"', page)
        form = {"button_text": "Avis", "wins_needed": 3, "token": token}
        form |= {"csrfmiddlewaretoken": CSRF_TOKEN}
        reply = await host.http.post("/games/new/", data=form, headers=host.headers)
        assert reply.is_redirect, reply.text
        await asyncio.sleep(POST_EVERY)


async def time_moves(site: Site, http: httpx.AsyncClient, tables: list[PreparedGame]) -> float:
    """Play the games, print the timings, and return the 95th percentile in milliseconds."""
    spent, began = site.cpu_seconds(), time.monotonic()
    delays = [delay for table in tables for delay in await play(http, table, MOVE_EVERY)]
    load = (site.cpu_seconds() - spent) / (time.monotonic() - began)
    print(f"{len(delays)} moves, median {1000 * median(delays):.0f} ms, at {load:.0%} of a core")
    return 1000 * quantiles(delays, n=20)[-1]


async def measure(site: Site, size: int) -> int:
    warming_up, *tables = prepare_games(site, playing=2 * GAMES + 1, idle=IDLE_TABLES)
    async with client(site.server.url) as http, asyncio.TaskGroup() as background:
        await play(http, warming_up)
        held, began = site.own_bytes(), time.monotonic()
        crowd = await open_tabs(http, tables[2 * GAMES :], size)
        print(f"{size} sockets opened in {time.monotonic() - began:.0f} s")
        gc.freeze()  # or our own pauses would be counted as the server's
        chores = [keep_asking(crowd), *map(keep_up, crowd)]
        tasks = [background.create_task(chore) for chore in chores]
        slow = await time_moves(site, http, tables[:GAMES])
        each = (site.own_bytes() - held) / size / 1000
        missed = [
            report(f"To the opponent, p95: {slow:.0f} ms (under {MAX_MS})", slow < MAX_MS),
            report(f"For each idle socket: {each:.0f} KB (under {MAX_KB})", each < MAX_KB),
        ]
        tasks.append(background.create_task(keep_posting(crowd[0])))
        slow = await time_moves(site, http, tables[GAMES : 2 * GAMES])
        fetches = sum(tab.fetches for tab in crowd)
        print(f"While open games made {fetches} pages fetch themselves, p95: {slow:.0f} ms")
        for task in tasks:
            task.cancel()
    return any(missed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=5000)
    parser.add_argument("--default-set-up", action="store_true", help="no PostgreSQL or Redis")
    options = parser.parse_args()
    with served(default_set_up=options.default_set_up) as site:
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        return asyncio.run(measure(site, options.sockets))


if __name__ == "__main__":
    sys.exit(main())
