"""Measures how fast one Celery worker clears a backlog of mail, and what an idle sweep costs.

    python -m benchmarks.mail [NOTICES]

It starts its own Redis and SMTP servers, and needs Linux and `redis-server`. The database is a
throwaway one: on the PostgreSQL server that DATABASE_URL names, or else SQLite.
"""

import os
import re
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from tests.support.processes import Process
from tests.support.server import ROOT
from tests.support.smtp_server import SmtpServer
from tests.support.temporary_database import fresh_database
from tests.support.waiting import free_port, wait_until

TARGET_MAILS_PER_SECOND, MAX_MB = 100, 200  # the targets


class TimingSmtpServer(SmtpServer):
    """An SMTP server that records only arrival times, since parsing would slow it down."""

    def __init__(self) -> None:
        super().__init__()
        self.arrivals = {}

    async def handle_DATA(self, server, session, envelope):
        self.arrivals[envelope.rcpt_tos[0]] = time.monotonic()
        return "250 OK"


def main(count: int) -> bool:
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))

        def start(name: str, *command: str) -> Process:
            process = Process(
                command, os.environ | {"REDIS_URL": f"redis://127.0.0.1:{port}"}, folder / name
            )
            process.start()
            running.callback(process.stop)
            return process

        smtp, port = TimingSmtpServer(), str(free_port())
        smtp.start()
        cleanup.callback(smtp.stop)
        os.environ.pop("REDIS_URL", None)
        if os.environ.get("DATABASE_URL"):
            os.environ["DATABASE_URL"] = cleanup.enter_context(fresh_database())
        os.environ.update(
            BUTTONMEN_DATA=str(folder),
            DJANGO_SETTINGS_MODULE="buttonmen_site.settings",
            EMAIL_URL=smtp.url,
            PYTHONPATH=str(ROOT),
        )
        add_games = set_up_site()

        add_games(count, timezone.now())
        with ExitStack() as running:
            start("redis", "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "")
            start("beat", sys.executable, "-m", "buttonmen_site", "beat")
            is_quick = measure_backlog(
                count, smtp, start("worker", sys.executable, "-m", "buttonmen_site", "worker")
            )

        # Each seat has a notice that is not yet due, as when it waits for a digest.
        for total, more in ((count, count), (10 * count, 9 * count)):
            for _ in range(0, more, count):
                add_games(count, timezone.now() + timedelta(days=1), moves=0)
            print(f"Idle sweep with {total:,} seats waiting: {idle_sweep() * 1000:.2f} ms")
    return is_quick


def set_up_site():
    """Set up the site, and return a function that adds duels, each waiting on a new player."""
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    from accounts.actions import create_player
    from notifications.models import Notice
    from tests.support.game_copies import make_mail_backlog
    from tests.support.games import duel, play

    ann, bob = (create_player(n, f"{n}@example.com", "brass knuckles") for n in ("ann", "bob"))
    game = play(duel(ann, bob, move_time=timedelta(days=3)), until=lambda game: game.version == 6)
    Notice.objects.update(due_at=None, push_at=None)

    return partial(make_mail_backlog, game)


def measure_backlog(count: int, smtp: TimingSmtpServer, worker: Process) -> bool:
    """Wait for the mail, print the rate and memory, and return True if they meet the targets."""
    wait_until(lambda: len(smtp.arrivals) >= count, timeout=count, otherwise=lambda: worker.output)
    seconds = max(smtp.arrivals.values()) - min(smtp.arrivals.values())
    process = Path(f"/proc/{worker.process.pid}")
    peak = int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0]) / 1024
    ticks = sum(map(int, (process / "stat").read_text().split()[13:15]))
    print(
        f"{connection.display_name}: {len(smtp.arrivals):,} players "
        f"mailed in {seconds:.1f} s, {count / seconds:.0f} a second\n"
        f"Worker: {peak:.0f} MB at most, {ticks / os.sysconf('SC_CLK_TCK'):.1f} s of processor "
        f"time, {smtp.connections} SMTP connection(s)",
        flush=True,
    )
    return count / seconds >= TARGET_MAILS_PER_SECOND and peak < MAX_MB


def idle_sweep() -> float:
    """Return the median seconds of a sweep with nothing due."""
    from notifications.outbox import send_due
    from notifications.push_queue import push_due

    def once() -> float:
        began = time.perf_counter()
        send_due()
        push_due()
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(300))


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
