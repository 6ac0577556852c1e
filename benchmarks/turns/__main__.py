"""Plays 8 pairs against the real server, and prints each figure beside its target."""

import argparse
import sys
from collections.abc import Iterator

from benchmarks.measured_server import report
from benchmarks.turns import fill_database, load

SIZES = (50_000, 500_000)
ROUNDS = 3  # figures that are compared take turns, since a machine's speed wanders

Line = tuple[str, bool]  # and whether it meets its target


def production(workers: int, seconds: float) -> Iterator[Line]:
    with load.serving(workers) as site:
        run = load.play(site, seconds)
        floor = load.empty_view_ms(site)
        counts = load.statements(site)
    cost, speed = sum(run.ms_a_turn), run.turns_a_second
    shares = "site {:.1f}, PostgreSQL {:.1f}, Redis {:.1f}".format(*run.ms_a_turn)
    yield f"CPU for a turn: {cost:.1f} ms (at most 13): {shares}", cost <= 13
    yield f"CPU for an empty view: {floor:.2f} ms (a turn is two requests)", True
    yield f"Turns a second: {speed:.0f} (at least 125)", speed >= 125
    for verb, call, most in [("load", "loadGameData", 5), ("move", "submitTurn", 8)]:
        yield f"Statements to {verb}: {counts[call]:g} (at most {most})", 0 < counts[call] <= most
    yield f"Failed calls: {run.errors} (none)", not run.errors


def browser(workers: int, seconds: float) -> Iterator[Line]:
    turn = move = 0.0
    with load.serving(workers) as site:
        warming_up, *rounds = load.browser_games(site, 1 + ROUNDS)
        load.browser_move_ms(site, warming_up)
        for tables in rounds:
            turn += sum(load.play(site, seconds / ROUNDS).ms_a_turn) / ROUNDS
            move += load.browser_move_ms(site, tables) / ROUNDS
    yield f"CPU for a turn: {turn:.1f} ms", True
    yield f"CPU for a move by the form, with both tables redrawn: {move:.1f} ms", True
    yield f"That is {move / turn:.2f} turns (at most 2)", move <= 2 * turn


def sqlite(workers: int, seconds: float) -> Iterator[Line]:
    with load.serving(default_set_up=True) as site:
        run = load.play(site, seconds)
        locked = site.server.output.count("database is locked")
    yield f"CPU for a turn: {sum(run.ms_a_turn):.1f} ms", True
    yield f"Turns a second: {run.turns_a_second:.0f}", True
    yield f"99 moves in 100 take under {run.slow_move_ms:.0f} ms", True
    yield f'"database is locked": {locked} (never)', not locked
    yield f"Failed calls: {run.errors} (none)", not run.errors


def growth(workers: int, seconds: float) -> Iterator[Line]:
    with load.serving(workers) as small, load.serving(workers) as large:
        for site, size in zip((small, large), SIZES, strict=True):
            load.play(site, load.WARM_UP)  # for games to copy
            fill_database.fill(site.postgres.url, size)
        rounds = [[load.play(site, seconds) for site in (small, large)] for _ in range(ROUNDS)]
    costs = []
    for size, runs in zip(SIZES, zip(*rounds, strict=True), strict=True):
        costs.append(sum(sum(run.ms_a_turn) for run in runs) / ROUNDS)
        in_database = sum(run.ms_a_turn[1] for run in runs) / ROUNDS
        errors = sum(run.errors for run in runs)
        figures = f"{costs[-1]:.1f} ms a turn (PostgreSQL {in_database:.1f})"
        yield f"{size:,} games: {figures}, {errors} failed calls", not errors
    rise = costs[1] / costs[0] - 1
    yield f"Change: {rise:+.0%} (at most +20%)", rise <= 0.2


def main() -> int:
    parts = {part.__name__: part for part in (production, browser, sqlite, growth)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.turns", description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="production")
    parser.add_argument("--workers", type=int, default=2, help="on PostgreSQL (default: 2)")
    parser.add_argument("--seconds", type=float, default=20, help="for each run (default: 20)")
    options = parser.parse_args()
    if not load.API_LOAD.exists():
        sys.exit(f"This needs the load generator, {load.API_LOAD}.")
    missed = [report(*line) for line in parts[options.part](options.workers, options.seconds)]
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
