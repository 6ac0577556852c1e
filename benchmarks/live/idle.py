"""The default set-up after it has served a game: its memory, its CPU, and its time to restart."""

import asyncio
import sys
import time

import httpx

from benchmarks.live.site import Site, report, served
from benchmarks.live.tabs import client, play

MOST_MB, MOST_PERCENT, MOST_SECONDS = 150, 2, 5
SETTLING, WATCHED = 35, 30  # seconds; the game is counted, and strengths are fitted, meanwhile


async def serve_a_game(site: Site) -> None:
    [table] = site.seat(playing=1)
    async with client(site.server.url) as http:
        await play(http, table)


def seconds_to_restart(site: Site) -> float:
    """From SIGTERM until the new process has served its front page."""
    began = time.monotonic()
    site.server.stop()
    site.server.start()
    httpx.get(site.server.url, trust_env=False, timeout=60).raise_for_status()
    return time.monotonic() - began


def main() -> int:
    with served(default_set_up=True) as site:
        asyncio.run(serve_a_game(site))
        time.sleep(SETTLING)
        before = site.cpu_seconds()
        time.sleep(WATCHED)
        percent = 100 * (site.cpu_seconds() - before) / WATCHED
        processes = len(site.server.family())
        missed = [
            report(f"resident, in {processes} process(es)", site.bytes_held() / 1e6, MOST_MB, "MB"),
            report("of a core", percent, MOST_PERCENT, "%"),
            report("to restart", seconds_to_restart(site), MOST_SECONDS, "s"),
        ]
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
