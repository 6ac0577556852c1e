"""Measures the pages that choose or list buttons, with the shipped catalogue and with 8,000.

    python -m benchmarks.catalogue_pages

The viewer has finished 5,000 games, which are bare rows with their seats. The database is a
throwaway one: on the PostgreSQL server that DATABASE_URL names, or else SQLite. Times are the
least of 11 requests. CPU is this process's, which includes SQLite's but not PostgreSQL's.
"""

from random import Random

from django.db import connection

from benchmarks.home import REPEATS, throwaway_site, visit

LARGE = 8000
GAMES = 5000
PAGES = [
    "/games/new/",
    "/lab/",
    "/tournaments/new/",
    "/search/buttons/",
    "/search/buttons/?q=shadow+20",
    "/search/buttons/?not_yet=beaten",
    "/buttons/",
    "/buttons/?not_yet=played",
    "/sets/",
    "/sets/soldiers/",
    "/stats/players/Collector/",
]


def seasoned_player():
    from accounts.models import Player
    from buttonmen import Rules, storage
    from games.models import Button, Game, Seat

    players = [Player.objects.create(username=name) for name in ("Collector", "Rival")]
    luck, rules = Random(1), storage.dump(Rules())
    copies = [storage.dump((each.copy(),)) for each in Button.objects.playable()]
    games = Game.objects.bulk_create(
        Game(host=players[0], request_key=n, status="finished", stored_rules=rules)
        for n in range(GAMES)
    )
    Seat.objects.bulk_create(
        Seat(
            game=game,
            number=number,
            player=players[number],
            taken=True,
            result=result,
            stored_buttons=luck.choice(copies),
        )
        for game in games
        for number, result in enumerate(luck.sample(["won", "lost"], 2))
    )
    return players[0]


def report(client) -> None:
    from django.test.utils import CaptureQueriesContext

    from games.models import Button

    connection.cursor().execute("ANALYZE")
    print(
        f"\n{connection.display_name}, {Button.objects.count()} buttons\n    kB    ms   CPU   SQL"
    )
    for url in PAGES:
        wall, cpu = map(min, zip(*(visit(client, url) for _ in range(REPEATS)), strict=True))
        with CaptureQueriesContext(connection) as statements:
            size = len(client.get(url).content)
        print(f"{size / 1000:6.0f} {wall:5.0f} {cpu:5.0f} {len(statements):5}  {url}")


if __name__ == "__main__":
    with throwaway_site():
        from django.test import Client

        from tests.support.large_catalogue import grow_catalogue

        client = Client(HTTP_HOST="localhost")
        client.force_login(seasoned_player())
        report(client)
        grow_catalogue(LARGE)
        report(client)
