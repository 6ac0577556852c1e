"""Measures the statistics at scale, on a PostgreSQL of its own.

    python -m benchmarks.stats [GAMES ...]

Each step is a process, so that its peak memory is its own.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.temporary_database import fresh_database
from tests.support.waiting import free_port

SIZES = (50_000, 500_000)
MAX_SECONDS, MAX_MB = 120, 500

JOBS = {
    "rebuild_stats, with its fit": ["rebuild_stats", "-v0"],
    "the fit alone": ["shell", "-v0", "-c", "from stats.strengths.fitting import fit; fit()"],
}


@contextmanager
def postgresql() -> Iterator[str]:
    """Start a PostgreSQL server with the default settings, and yield its URL."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    pg_ctl = shutil.which("pg_ctl", path=os.pathsep.join([os.environ["PATH"], *debian]))
    if pg_ctl is None:
        sys.exit("This needs PostgreSQL's pg_ctl on PATH.")
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="buttonmen-benchmark-") as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments: str) -> None:
            subprocess.run([pg_ctl, "-sD", folder, *arguments], check=True, user=user, cwd="/")

        port = free_port()
        control("init", "-o", "-U postgres --auth=trust --encoding=UTF8 --locale=C --no-sync")
        control("start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"
        finally:
            control("stop", "-m", "immediate")


def measure(title: str, command: list[str], variables: dict[str, str]) -> bool:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "manage.py", *command], env=variables)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss / 1024
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{seconds:6.1f} s {cpu:6.1f} s of CPU {megabytes:4.0f} MB  {title}", flush=True)
    return process.returncode == 0 and seconds < MAX_SECONDS and megabytes < MAX_MB


def run(games: int, variables: dict[str, str]) -> bool:
    def python(*arguments: str, check: bool = True) -> bool:
        return not subprocess.run(
            [sys.executable, *arguments], env=variables, check=check
        ).returncode

    print(f"\n{games:,} games", flush=True)
    python("manage.py", "migrate", "-v0")
    python("manage.py", "collectstatic", "--no-input", "-v0")
    python("-m", "benchmarks.stats_games", str(games))
    jobs = [measure(title, command, variables) for title, command in JOBS.items()]
    return python("-m", "benchmarks.stats_pages", check=False) and all(jobs)


def main() -> int:
    within = True
    with postgresql() as os.environ["DATABASE_URL"], tempfile.TemporaryDirectory() as data:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(BUTTONMEN_DATA=data, DJANGO_SETTINGS_MODULE="buttonmen_site.settings")
        for games in map(int, sys.argv[1:] or SIZES):
            with fresh_database() as url:
                within &= run(games, os.environ | {"DATABASE_URL": url})
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
