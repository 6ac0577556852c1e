"""Plays 8 pairs against the real server, and prints each figure beside its target."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.turns import filling, load
from tests.support.own_services import Postgres, Redis, running

SIZES = (50_000, 500_000)

Line = tuple[str, bool]  # and whether it meets its target


@contextmanager
def on_services(workers: int) -> Iterator[list[Any]]:
    with running(Postgres) as postgres, running(Redis) as redis:
        services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with load.serving("--workers", str(workers), **services) as site:
            yield [site, postgres, redis]


def production(workers: int, seconds: float) -> Iterator[Line]:
    with on_services(workers) as servers:
        run = load.play(servers, seconds)
        floor = load.empty_view_ms(servers)
        counts = load.statements(*servers[:2])
    cost, speed = sum(run.ms_a_turn), run.turns_a_second
    shares = "site {:.1f}, PostgreSQL {:.1f}, Redis {:.1f}".format(*run.ms_a_turn)
    yield f"CPU for a turn: {cost:.1f} ms (at most 13): {shares}", cost <= 13
    yield f"CPU for an empty view: {floor:.2f} ms (a turn is two requests)", True
    yield f"Turns a second: {speed:.0f} (at least 125)", speed >= 125
    for verb, call, most in [("load", "loadGameData", 5), ("move", "submitTurn", 8)]:
        yield f"Statements to {verb}: {counts[call]:g} (at most {most})", 0 < counts[call] <= most
    yield f"Failed calls: {run.errors} (none)", not run.errors


def sqlite(workers: int, seconds: float) -> Iterator[Line]:
    with load.serving() as site:
        run = load.play([site], seconds)
        locked = site.output.count("database is locked")
    yield f"CPU for a turn: {sum(run.ms_a_turn):.1f} ms", True
    yield f"Turns a second: {run.turns_a_second:.0f}", True
    yield f"99 moves in 100 take under {run.slow_move_ms:.0f} ms", True
    yield f'"database is locked": {locked} (never)', not locked
    yield f"Failed calls: {run.errors} (none)", not run.errors


def growth(workers: int, seconds: float) -> Iterator[Line]:
    costs = []
    with on_services(workers) as servers:
        load.play(servers, load.WARM_UP)  # for games to copy
        for size in SIZES:
            filling.fill(servers[1].url, size)
            run = load.play(servers, seconds)
            costs.append(sum(run.ms_a_turn))
            figures = f"{costs[-1]:.1f} ms a turn (PostgreSQL {run.ms_a_turn[1]:.1f})"
            yield f"{size:,} games: {figures}, {run.errors} failed calls", not run.errors
    rise = costs[1] / costs[0] - 1
    yield f"Change: {rise:+.0%} (at most +20%)", rise <= 0.2


def main() -> bool:
    parts = {part.__name__: part for part in (production, sqlite, growth)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.turns", description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="production")
    parser.add_argument("--workers", type=int, default=2, help="on PostgreSQL (default: 2)")
    parser.add_argument("--seconds", type=float, default=20, help="for each run (default: 20)")
    options = parser.parse_args()
    if not load.API_LOAD.exists():
        sys.exit(f"This needs the load generator, {load.API_LOAD}.")
    all_met = True
    for line, is_met in parts[options.part](options.workers, options.seconds):
        print(line if is_met else f"{line}  MISSED", flush=True)
        all_met &= is_met
    return all_met


if __name__ == "__main__":
    sys.exit(not main())
