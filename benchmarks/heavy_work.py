"""Measures what large imports, inboxes and pictures, and one player's many games, cost others.

    python -m benchmarks.heavy_work [importing] [inbox] [pictures] [thinking]

The database is a throwaway SQLite one, with no planner statistics until the inbox asks for them.
"""

import os
import subprocess
import sys
import tempfile
import time
from io import StringIO
from pathlib import Path
from uuid import uuid4

import django
from django.core.management import call_command
from django.db import connection
from PIL import Image

PICTURES = [
    ("png", "1", (5000, 5000)),
    ("png", "I;16", (5000, 5000)),
    ("png", "RGBA", (5000, 5000)),
    ("jpeg", "RGB", (5000, 5000)),
    ("webp", "RGB", (3000, 2000)),
]
# Linux alone has this figure. The portable one starts from the parent's peak.
PEAK = """
import re, sys
from games.catalogue.illustrations import prepare_illustration
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
prepare_illustration(open(sys.argv[1], "rb").read())
print((peak() - before) // 1024)
"""


def importing(folder: Path) -> None:
    file, moments = folder / "fans.csv", {}
    connection.connection.set_trace_callback(
        lambda sql: moments.update({sql[:5]: time.perf_counter()})
    )
    for title, size, flags in [("dry run", 4, ["--dry-run"]), ("added", 4, []), ("updated", 6, [])]:
        file.write_text("".join(f"Fan {n},Fans {n % 40},{size} p6 8 12 X\n" for n in range(8000)))
        moments.clear()
        began = time.perf_counter()
        call_command("import_buttons", file, *flags, stdout=StringIO())
        held = moments.get("COMMI", moments.get("ROLLB", 0)) - moments.get("BEGIN", 0)
        print(f"8,000 rows, {title}: {time.perf_counter() - began:.1f} s, locked for {held:.2f} s")
    connection.connection.set_trace_callback(None)


def inbox(folder: Path) -> None:
    from django.test import Client

    from accounts.models import Player
    from games.models import Game, Seat
    from notifications.models import Notice

    call_command("collectstatic", interactive=False, verbosity=0)
    client, player = Client(HTTP_HOST="localhost"), Player.objects.create(username="Reader")
    client.force_login(player)
    rules = _against_computer(player).stored_rules
    for notices in (1000, 9000):
        games = Game.objects.bulk_create(
            Game(host=player, request_key=uuid4().hex, stored_rules=rules, status="finished")
            for _ in range(notices // 10)
        )
        Seat.objects.bulk_create(Seat(game=game, number=0, player=player) for game in games)
        Notice.objects.bulk_create(
            Notice(player=player, game=game, kind="end", version=version + 1, url="/")
            for game in games
            for version in range(10)
        )
        _time_inbox(client, f"{player.notices.count():,} notices")
    connection.cursor().execute("ANALYZE")
    _time_inbox(client, "the same with statistics")


def _time_inbox(client, title: str) -> None:
    began = time.process_time()
    assert client.get("/inbox/").status_code == 200
    print(f"Inbox, {title}: {time.process_time() - began:.2f} s of CPU")


def pictures(folder: Path) -> None:
    for kind, mode, size in PICTURES:
        Image.new(mode, size).save(file := folder / f"picture.{kind}")
        peak = subprocess.check_output([sys.executable, "-c", PEAK, file], text=True).strip()
        print(f"{kind}, {mode}, {size[0]} by {size[1]}: {peak} MB")


def thinking(folder: Path) -> None:
    """Time Bob's one game and one simulation while Ann keeps the computer busy in 20 games."""
    from accounts.models import Player
    from analysis.jobs.actions import request_job
    from analysis.lab.results import LabButton
    from analysis.models import Job
    from games.models import Seat
    from infra.jobs.thinking_queue import run_pending
    from tests.support.games import move, next_move

    ann, bob = (Player.objects.create(username=name) for name in ("Ann", "Bob"))
    for player in [*[ann] * 20, bob]:
        game = _against_computer(player)
    job = request_job(bob, Job.Kind.LAB, (LabButton("(4) (6) (8)"), LabButton("(20) (20)")))
    events = {
        "first move": game.seats.filter(number=1, awaited_since=None),
        "first analysis": Job.objects.filter(pk=job.pk, findings__isnull=False),
    }
    began, waits = time.monotonic(), {}

    def between_slices() -> bool:
        for name, happened in events.items():
            if happened.exists():
                waits.setdefault(name, f"{time.monotonic() - began:.1f} s")
        for seat in Seat.objects.filter(player=ann, awaited_since__isnull=False):
            if not seat.game.seats.filter(number=1, awaited_since__isnull=False).exists():
                move(seat.game, *next_move(seat.game))
        return len(waits) == len(events) or time.monotonic() > began + 20

    run_pending(between_slices)
    for name in events:
        print(f"Bob's {name}: {waits.get(name, 'not within 20 s')}")


def _against_computer(player):
    from accounts.models import Player
    from tests.support.games import challenge

    return challenge(player, Player.objects.computer("hard"))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (importing, pictures, thinking, inbox)}
    with tempfile.TemporaryDirectory() as data:
        for service in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            os.environ.pop(service, None)
        os.environ |= {"BUTTONMEN_DATA": data, "DJANGO_SETTINGS_MODULE": "buttonmen_site.settings"}
        django.setup()
        call_command("migrate", verbosity=0)
        for name in sys.argv[1:] or parts:
            parts[name](Path(data))
