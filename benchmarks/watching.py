"""Measures /watch/, the front page, the sitemap, a preview's picture and the renderer of text.

    python -m benchmarks.watching [GAMES]

The games under way are copies of one real game. The database is a throwaway one: on the PostgreSQL
server that DATABASE_URL names, or else SQLite.
"""

import random
import sys
import time
from datetime import timedelta

from django.db import connection
from django.test import Client

from benchmarks.home import MAX_MS, report, throwaway_site

PLAYERS = 50_000
# Nothing fits the last three, so they read every game.
PAGES = [
    *("/", "/watch/", "/watch/?page=20", "/watch/?player=p7", "/watch/?button=Avis"),
    *("/watch/?rating=1600", "/games/1/dice/", "/sitemap.xml", "/sitemap-players.xml?p=50"),
    *("/watch/?button=Kith", "/watch/?rating=2000", "/watch/?format=chaos"),
]
POST = (
    "[quote=Ann]Why keep the `(4)?[/quote]\n@Ann in [game={}], [button=Avis] had **no** answer to "
    "[dice](4) p(8) z(12) (X)![/dice] See https://example.com/notes for more.\n\n"
    + "I took the largest die first and left the small ones for the end of the round. "
    * 10
)
SLOW_MARKS = ["- - - - - a\n", "> # a\nb\n", "**a*", "[quote]a", "@a ", "`(4) ", "http://a.org "]


def fill(game_count: int, player_count: int) -> None:
    from accounts.models import Player
    from stats.models import Rating
    from tests.support.game_copies import copies
    from tests.support.games import at_attack, duel, play

    luck = random.Random(0)
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(player_count))
    Rating.objects.bulk_create(
        Rating(player=each, pool="duel", mu=0, sigma=1, rating=luck.randint(1200, 1800))
        for each in players
    )
    game = play(duel(*players[:2]), at_attack)
    times = (game.changed_at - timedelta(minutes=10 + n) for n in range(game_count - 1))
    games = copies(game, ({"request_key": str(at), "changed_at": at} for at in times))
    for seat in game.all_seats:
        copies(seat, ({"game": each, "player": luck.choice(players)} for each in games))
    connection.cursor().execute("ANALYZE")


def cpu_ms(work, *arguments) -> float:
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def main(games: int = 10_000) -> bool:
    with throwaway_site():
        from community.player_markup import render

        fill(games, PLAYERS)
        client = Client(HTTP_HOST="localhost")
        print(f"{connection.display_name}, {games} games under way, {PLAYERS} players")
        print(" clock, ms\n first median   CPU")
        slowest = max([report(client, url) for url in PAGES])
        print(f"A picture: {cpu_ms(client.get, '/previews/games/1.png'):.0f} ms of CPU")
        render(POST)
        posts = sum(cpu_ms(render, POST.format(number)) for number in range(1, 21))
        print(f"20 posts of {len(POST)} characters: {posts:.0f} ms of CPU")
        for length in (4000, 16_000):
            texts = [mark * (length // len(mark)) for mark in SLOW_MARKS]
            first, again = (max(cpu_ms(render, text) for text in texts) for _ in range(2))
            print(f"{length} characters of marks: {first:.0f} ms of CPU, then {again:.1f} ms")
        return slowest < MAX_MS


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
