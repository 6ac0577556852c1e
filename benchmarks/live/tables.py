"""Games that are ready to be played in a benchmark's site."""

import json
from dataclasses import dataclass
from typing import Any

from benchmarks.serving import Site


@dataclass
class Table:
    path: str
    logins: list[str]  # by seat
    moves: list[dict[str, Any]]


def seat(site: Site, playing: int, idle: int = 0) -> list[Table]:
    script = f"from benchmarks.live.club import gather; gather({playing}, {idle})"
    printed = site.server.manage("shell", "--verbosity=0", "--command", script)
    return [Table(**table) for table in json.loads(printed)]
