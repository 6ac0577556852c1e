"""A site to measure, with whatever services it needs."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from tests.support.own_services import Postgres, Redis, running
from tests.support.processes import Process
from tests.support.server import ROOT, Server, environment


@dataclass
class Table:
    path: str
    logins: list[str]  # by seat
    moves: list[dict[str, Any]]


@dataclass
class Site:
    server: Server
    services: list[Process]

    def seat(self, playing: int, idle: int = 0) -> list[Table]:
        script = f"from benchmarks.live.club import gather; gather({playing}, {idle})"
        printed = self.server.manage("shell", "--verbosity=0", "--command", script)
        return [Table(**table) for table in json.loads(printed)]

    def cpu_seconds(self) -> float:
        """Of every process, and of those that have come and gone."""
        return sum(sum(used["cpu_times"][:4]) for used in self._usage("cpu_times"))

    def bytes_held(self) -> int:
        """Resident, in every process."""
        return sum(used["memory_info"].rss for used in self._usage("memory_info"))

    def _usage(self, what: str) -> Iterator[dict[str, Any]]:
        for head in (self.server, *self.services):
            for process in head.family():
                with suppress(psutil.NoSuchProcess):
                    yield process.as_dict([what])


@contextmanager
def served(*, default_set_up: bool) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        kinds = {} if default_set_up else {"DATABASE_URL": Postgres, "REDIS_URL": Redis}
        services = {name: stack.enter_context(running(kind)) for name, kind in kinds.items()}
        variables = dict.fromkeys(["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL"], "")
        variables |= {name: service.url for name, service in services.items()}
        env = environment(BUTTONMEN_DATA=folder / "data", BUTTONMEN_RATE_LIMITS="off", **variables)
        server = Server([ROOT / "bin/serve"], env, folder / "log")
        stack.callback(server.stop)
        server.start()
        try:
            yield Site(server, list(services.values()))
        except Exception:
            print(f"The server's last words:\n{server.output[-3000:]}")
            raise


def report(what: str, figure: float, most: float, unit: str) -> bool:
    """Print it beside its target, and say whether it missed."""
    print(f"{figure:7.1f} {unit:2}  {what} (target: under {most})")
    return figure >= most
