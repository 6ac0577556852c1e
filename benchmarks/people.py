"""Measures the directory, following and private messages on a large site.

    python -m benchmarks.people [PLAYERS]

Every player has a profile, and there are four messages for each. The viewer follows 500 players and
has 500 conversations, one of which has 5,000 messages.
"""

import sys
from random import Random
from statistics import median
from string import ascii_letters

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

import benchmarks.site  # noqa: F401
from accounts.models import Follow, Player
from benchmarks.home import REPEATS, visit
from community.models.private_messages import PrivateMessage
from community.models.profiles import Profile
from community.private_messages import totals
from games.models import Button

TARGET = 100  # milliseconds


def fill(count: int) -> tuple[Player, Player]:
    """Store the site, and return the viewer and the player to whom they have written most."""
    luck, buttons = Random(1), list(Button.objects.listed()[:100])
    names = (f"{''.join(luck.choices(ascii_letters, k=6))}{n}" for n in range(count))
    players = Player.objects.bulk_create(Player(username=name) for name in names)
    viewer, friends = players[0], players[1:501]
    Profile.objects.bulk_create(
        Profile(player=each, about="Hello. " * 30, favourite_button=luck.choice(buttons))
        for each in players
    )
    Follow.objects.bulk_create(Follow(player=viewer, followed=each) for each in friends)
    pairs = [luck.sample(players[1:], 2) for _ in range(4 * count)]
    pairs += [[viewer, friends[0]], [friends[0], viewer]] * 2500
    pairs += [[each, viewer] for each in friends]
    luck.shuffle(pairs)
    PrivateMessage.objects.bulk_create(
        PrivateMessage(author=a, recipient=b, text=f"A **good** game, number {n}.", is_read=True)
        for n, (a, b) in enumerate(pairs)
    )
    for each in friends:
        totals.list_for_both(each.sent_messages.filter(recipient=viewer).latest("pk"))
    return viewer, friends[0]


def report(client: Client, url: str) -> float:
    walls, cpus = zip(*(visit(client, url) for _ in range(REPEATS)), strict=True)
    with CaptureQueriesContext(connection) as statements:
        client.get(url)
    print(f"{median(walls):6.0f} {median(cpus):5.0f} {len(statements):11}  {url}")
    return median(walls)


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000
    viewer, friend = fill(size)
    client = Client(HTTP_HOST="localhost")
    client.force_login(viewer)
    print(f"Medians of {REPEATS}, against a target of {TARGET} ms\n    ms   CPU  statements")
    queries = ["", f"?page={size}", "?sort=newest", "?q=a", "?q=a&page=100", "?q=abc"]
    urls = [f"/players/{each}" for each in [*queries, "following/"]]
    urls += [f"/stats/players/{friend}/", "/messages/", f"/messages/{friend.pk}/"]
    times = [report(client, url) for url in urls]
    sys.exit(max(times) > TARGET)
