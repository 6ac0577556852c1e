"""Measures the server time of the home page, for a player with 500 games under way.

    python -m benchmarks.home [GAMES]

Every game is really played, some way into its first rounds. The database is a throwaway one: on
the PostgreSQL server that DATABASE_URL names, or else SQLite.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

import django
from django.core.management import call_command
from django.db import connection

from tests.support.temporary_database import fresh_database

MAX_MS = 100
REPEATS = 11
PAGES = ["/", "/games/your-turn/", "/games/waiting/", "/games/open/", "/games/new/"]


@contextmanager
def throwaway_site() -> Iterator[None]:
    """Set Django up with an empty database and data folder, which are removed afterwards."""
    with ExitStack() as cleanup:
        for service in ("REDIS_URL", "EMAIL_URL"):
            os.environ.pop(service, None)
        if os.environ.get("DATABASE_URL"):
            os.environ["DATABASE_URL"] = cleanup.enter_context(fresh_database())
        os.environ["BUTTONMEN_DATA"] = cleanup.enter_context(tempfile.TemporaryDirectory())
        os.environ["DJANGO_SETTINGS_MODULE"] = "buttonmen_site.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        yield


def main(count: int) -> bool:
    with throwaway_site():
        return measure(count)


def measure(count: int) -> bool:
    from django.test import Client

    from benchmarks.home_games import busy_player

    client = Client(HTTP_HOST="localhost")
    client.force_login(busy_player(count))
    connection.cursor().execute("ANALYZE")
    print(f"{connection.display_name}, {count} games under way\n clock, ms\n first median   CPU")
    return max([report(client, url) for url in PAGES]) < MAX_MS


def report(client, url: str) -> float:
    walls, cpus = zip(*(visit(client, url) for _ in range(REPEATS)), strict=True)
    print(f"{walls[0]:6.0f} {median(walls):6.0f} {median(cpus):5.0f}  {url}")
    return median(walls)


def visit(client, url: str) -> tuple[float, float]:
    """Fetch the page, and return the milliseconds of wall time and of this process's CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    assert client.get(url, headers={"Accept-Encoding": "gzip"}).status_code == 200, url
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if len(sys.argv) > 1 else 500))
