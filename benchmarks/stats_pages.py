"""A step of `benchmarks.stats`: the server time of every statistics page, at its busiest."""

# ruff: noqa: E402

import sys
import time
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode, urlsplit

import django

django.setup()

from django.db import connection
from django.db.models import Count
from django.test import Client
from django.urls import URLResolver, resolve, reverse

from games.models import ButtonSet
from stats.models import ButtonTotal, Rating, Summary
from stats.urls import urlpatterns

MAX_MS = 100
REPEATS = 5
POST_ROUTES = {"fair_opponent"}


def address(route: str, *arguments: str, **query: Any) -> str:
    return f"{reverse(f'stats:{route}', args=arguments)}?{urlencode(query)}".removesuffix("?")


def addresses() -> list[str]:
    totals = ButtonTotal.objects.filter(format="duel").order_by("-games")
    button, other = (each.button for each in totals[:2])
    player, rival = (each.player.username for each in Rating.objects.order_by("-games")[:2])
    largest = ButtonSet.objects.annotate(size=Count("buttons")).latest("size")
    early = Summary.objects.order_by("pk")[100]
    return [
        address("index"),
        address("buttons"),
        address("buttons", period=12, legal="yes", min_games=5),
        address("buttons", skill="poison", format="tag-team"),
        address("buttons_csv"),
        address("button", button.slug),
        address("matchups"),
        address("matchups", button=button.slug, against=other.slug),
        address("groups"),
        address("groups", period=12),
        address("set", largest.slug),
        address("odds", button=button.pk, opponent_button=other.pk),
        address("fair_opponent", button=button.pk),
        address("dice"),
        address("players"),
        address("players", pool="team", month=f"{early.finished_at:%Y-%m}"),
        address("player", player),
        address("player", player, versus=rival),
        address("report_player", rival),
        address("games"),
        address("games", before=early.game_id),
        address("games", since=date(1999, 1, 1), until=early.finished_at.date()),
        address("games", player=player, opponent=rival),
        address("games", player=player, button=button.slug, result="won"),
        address("games", player=player, csv="games"),
        # A search that finds nothing has the furthest to look.
        address("games", format="chaos"),
        address("games", player=player, result="drawn"),
        address("games", button=button.slug, result="drawn"),
        address("games", button=button.slug, format="chaos"),
    ]


def route_of(url: str) -> str | None:
    return resolve(urlsplit(url).path).url_name


def routes(patterns: Iterable[Any]) -> Iterator[str]:
    for each in patterns:
        yield from routes(each.url_patterns) if isinstance(each, URLResolver) else [each.name]


def cpu_seconds() -> float:
    """Return the CPU seconds of this process and of its PostgreSQL backend. Linux only."""
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(backend.read_text().split()[0]) / 1e9


def visit(client: Client, url: str) -> tuple[float, float]:
    """Request the page, and return the milliseconds of wall time and of CPU."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    if route_of(url) in POST_ROUTES:
        reply = client.post(url, urlsplit(url).query, "application/x-www-form-urlencoded")
    else:
        reply = client.get(url)
    taken = 1000 * (time.perf_counter() - wall), 1000 * (cpu_seconds() - cpu)
    assert reply.status_code == (302 if route_of(url) in POST_ROUTES else 200), url
    assert b"errorlist" not in reply.content, url
    return taken


def main() -> int:
    connection.cursor().execute("VACUUM ANALYZE")  # the rebuild has just filled the totals
    urls = addresses()
    if missed := set(routes(urlpatterns)) - set(map(route_of, urls)):
        sys.exit(f"No address is listed for {', '.join(missed)}.")
    client = Client(HTTP_HOST="localhost")
    client.force_login(Rating.objects.earliest("games").player)
    client.get("/")  # loads the middleware and the templates that all pages share

    print(" clock, ms       CPU, ms\n first median  first median")
    slowest = 0.0
    for url in urls:
        walls, cpus = zip(*(visit(client, url) for _ in range(REPEATS)), strict=True)
        print(*(f"{each[0]:6.0f} {median(each):6.0f}" for each in (walls, cpus)), "", url)
        slowest = max(slowest, median(walls))
    return 0 if slowest < MAX_MS else 1


if __name__ == "__main__":
    sys.exit(main())
