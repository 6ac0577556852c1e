"""Creating games in a benchmark's running site, with their logins and the moves to make."""

import json
from dataclasses import dataclass
from typing import Any

from benchmarks.measured_server import Site


@dataclass
class PreparedGame:
    path: str
    logins: list[str]  # by seat
    moves: list[dict[str, Any]]


def prepare_games(site: Site, playing: int, idle: int = 0) -> list[PreparedGame]:
    script = f"from benchmarks.live.game_setup import gather; gather({playing}, {idle})"
    printed = site.server.manage("shell", "--verbosity=0", "--command", script)
    return [PreparedGame(**table) for table in json.loads(printed)]
