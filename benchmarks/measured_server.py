"""Runs the real `bin/serve` for a benchmark, and measures its CPU and memory.

It has a PostgreSQL and a Redis of its own, or neither.
"""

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
class Site:
    server: Server
    postgres: Postgres | None = None
    redis: Redis | None = None

    @property
    def parts(self) -> list[Process]:
        return [part for part in (self.server, self.postgres, self.redis) if part]

    def cpu_seconds_by_part(self) -> list[float]:
        """Return the CPU seconds of each part, including its processes that have ended."""
        return [sum(sum(each[:4]) for each in _usage(part, "cpu_times")) for part in self.parts]

    def cpu_seconds(self) -> float:
        return sum(self.cpu_seconds_by_part())

    def bytes_held(self) -> int:
        """Return the resident memory of all the processes."""
        return sum(each.rss for part in self.parts for each in _usage(part, "memory_info"))

    def own_bytes(self) -> int:
        """Return the memory without shared pages, which each PostgreSQL connection would repeat."""
        return sum(each.uss for part in self.parts for each in _usage(part, "memory_full_info"))


def _usage(part: Process, what: str) -> Iterator[Any]:
    for process in part.family():
        with suppress(psutil.NoSuchProcess):
            yield getattr(process, what)()


@contextmanager
def served(*arguments: str, default_set_up: bool, **variables: object) -> Iterator[Site]:
    """Start the site with rate limits off, and stop it after the block."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        kinds = {} if default_set_up else {"DATABASE_URL": Postgres, "REDIS_URL": Redis}
        services = {name: stack.enter_context(running(kind)) for name, kind in kinds.items()}
        variables |= dict.fromkeys(["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL"], "")
        variables |= {name: service.url for name, service in services.items()}
        env = environment(BUTTONMEN_DATA=folder / "data", BUTTONMEN_RATE_LIMITS="off", **variables)
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile the project
        server = Server([ROOT / "bin/serve", *arguments], env, folder / "log")
        stack.callback(server.stop)
        server.start()
        try:
            yield Site(server, *services.values())
        except Exception:
            print(f"The server's last output:\n{server.output[-3000:]}")
            raise


def report(line: str, is_met: bool = True) -> bool:
    """Print a line about a figure, and return True if it missed its target."""
    print(line if is_met else f"{line}  MISSED", flush=True)
    return not is_met
