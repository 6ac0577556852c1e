"""Measures the time and memory of the game page in each position of `hard_positions.toml`."""

import sys
from functools import partial
from statistics import median

import benchmarks.site  # noqa: F401

# isort: split
from django.test import Client

from accounts.actions import create_player
from benchmarks.hard_positions import MAX_MB, MAX_MS, known_positions, megabytes, milliseconds
from tests.support.games import lay_out
from tests.support.notation import show


def draw(client: Client, url: str) -> None:
    assert client.get(url).status_code == 200


def main() -> int:
    ann, bob = (create_player(name, f"{name}@example.com", "benchmark") for name in ("ann", "bob"))
    client, within = Client(HTTP_HOST="localhost"), True
    client.force_login(ann)
    for name, (own, theirs) in known_positions().items():
        page = partial(draw, client, lay_out(ann, bob, show(own), show(theirs)).get_absolute_url())
        time, memory = median(milliseconds(page) for _ in range(5)), megabytes(page)
        print(f"{time:6.1f} ms {memory:5.1f} MB  {name}")
        within &= time < MAX_MS and memory < MAX_MB
    return not within


if __name__ == "__main__":
    sys.exit(main())
