"""Measures pairing a Swiss round of 256, and how long starting its games locks SQLite.

python -m benchmarks.pairing
"""

import sys
from itertools import pairwise
from random import Random
from time import perf_counter

import benchmarks.site  # noqa: F401
from accounts.models import Player
from tournaments import actions
from tournaments.models import Entry
from tournaments.organiser_settings import TournamentSettings
from tournaments.pairing import Outcome, Pairing, PairingState, Swiss
from tournaments.running.periodic_sweep import sweep_step

PLAYERS = 256
TARGET = 2.0  # seconds
# Rounds in the event, and how many of them to play. Past 128, Swiss keeps a reserve.
EVENTS = [(8, 8), (255, 255)] if "--whole" in sys.argv else [(8, 8), (255, 3)]


def slowest_round(rounds: int, played: int) -> float:
    luck, slowest = Random(1), 0.0
    field = PairingState(PLAYERS, rounds, set(range(1, PLAYERS + 1)))
    for number in range(1, played + 1):
        began = perf_counter()
        draw = Swiss().pair(field)
        slowest = max(slowest, perf_counter() - began)
        assert draw is not None
        results = [Outcome.FIRST, Outcome.SECOND]
        new = [Pairing(number, *pair, luck.choice(results)) for pair in draw.pairs]
        field = field._replace(pairings=[*field.pairings, *new], reserve=draw.reserve)
    return slowest


def transactions_of_a_start() -> list[float]:
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(PLAYERS))
    event = actions.create(
        players[0], TournamentSettings("Open", format="swiss", capacity=PLAYERS), "key"
    )
    Entry.objects.bulk_create(
        Entry(tournament=event, player=each, status=Entry.Status.ENTERED) for each in players
    )
    times = [perf_counter()]
    actions.start(event.pk, players[0])
    times.append(perf_counter())
    while sweep_step(event.pk):
        times.append(perf_counter())
    return [after - before for before, after in pairwise(times)]


if __name__ == "__main__":
    held = transactions_of_a_start()
    print(f"Starting 128 games: {sum(held):.2f} s, in transactions of {max(held):.2f} s at most")
    slowest = {event: slowest_round(*event) for event in EVENTS}
    for (rounds, played), seconds in slowest.items():
        print(f"The slowest of {played} rounds of {rounds}: {seconds:.2f} s (target {TARGET} s)")
    sys.exit(max(slowest.values()) > TARGET)
