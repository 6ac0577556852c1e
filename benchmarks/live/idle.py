"""The default set-up after it has served a game: its memory, its CPU, and its time to restart."""

import asyncio
import sys
import time

import httpx

from benchmarks.live.tables import seat
from benchmarks.live.tabs import client, play
from benchmarks.serving import Site, report, served

MOST_MB, MOST_PERCENT, MOST_SECONDS = 150, 2, 5
SETTLING, WATCHED = 35, 30  # seconds; the game is counted, and strengths are fitted, meanwhile


async def serve_a_game(site: Site) -> None:
    [table] = seat(site, playing=1)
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
        held, restart = site.bytes_held() / 1e6, seconds_to_restart(site)
    missed = [
        report(f"Resident: {held:.0f} MB (under {MOST_MB})", held < MOST_MB),
        report(f"CPU: {percent:.1f}% of a core (under {MOST_PERCENT})", percent < MOST_PERCENT),
        report(f"Restart: {restart:.1f} s (under {MOST_SECONDS})", restart < MOST_SECONDS),
    ]
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
