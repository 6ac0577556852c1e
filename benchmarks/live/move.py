"""The server's CPU time for a move made in a browser, with both players' tables redrawn."""

import argparse
import asyncio
import sys

from benchmarks.live.site import Site, report, served
from benchmarks.live.tabs import client, play

MOST_MS = 26


async def milliseconds_a_move(site: Site, games: int) -> float:
    warming_up, *tables = site.seat(playing=games + 1)
    async with client(site.server.url) as http:
        await play(http, warming_up)
        before = site.cpu_seconds()
        for table in tables:
            await play(http, table)
        spent = site.cpu_seconds() - before
    moves = sum(len(table.moves) for table in tables)
    print(f"{moves} moves in {games} games")
    return 1000 * spent / moves


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--default-set-up", action="store_true", help="no PostgreSQL or Redis")
    options = parser.parse_args()
    with served(default_set_up=options.default_set_up) as site:
        cost = asyncio.run(milliseconds_a_move(site, options.games))
    return report("of CPU for a move and its live update", cost, MOST_MS, "ms")


if __name__ == "__main__":
    sys.exit(main())
