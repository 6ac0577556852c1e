"""A drill step: an operator imports a large file of buttons while people play."""

import subprocess
import time

from tests.drill.background_load import WAIT_TIMEOUT, ApiGame
from tests.drill.sites import BUTTONMEN
from tests.drill.user_checks import NAMES, RESPONSE_TIMEOUT

ROWS = 8000


def import_during_play(drill):
    """Check that moves go on through a dry run and the import, with no 500 or long wait."""
    site, api = drill.site, drill.load.api
    file = site.folder / "fans.csv"
    file.write_text("".join(f"Fan {n},Fans {n % 40},4 p6 8 {n % 20 + 1} X\n" for n in range(ROWS)))
    with drill._fault(f"Import {ROWS:,} buttons"):
        drill.checks.challenge()
        slowest = max(_play_during(site, api, file, *flags) for flags in (["--dry-run"], []))
        assert slowest < RESPONSE_TIMEOUT / 3, f"A move took {slowest:.0f} seconds."
        drill._say(f"slowest move {slowest:.1f} s")


def _play_during(site, api, *arguments):
    """Run the import, and return the seconds that the slowest move took meanwhile."""
    command, log = [*BUTTONMEN, "manage", "import_buttons", *arguments], site.folder / "import.log"
    table, slowest, give_up_at = ApiGame(api, NAMES[:2]), 0, time.monotonic() + WAIT_TIMEOUT
    with log.open("w") as output:
        importer = subprocess.Popen(command, env=site.env, stdout=output, stderr=output)
    try:
        while importer.poll() is None:
            began = time.monotonic()
            assert began < give_up_at, "The import has not ended."
            table = ApiGame(api, NAMES[:2]) if table.is_over else table
            table.move()
            slowest = max(slowest, time.monotonic() - began)
            time.sleep(0.1)
    finally:
        importer.kill()
        importer.wait()
    assert f"{ROWS} added" in log.read_text(), log.read_text()[-1000:]
    return slowest
