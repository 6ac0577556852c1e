"""Reading and writing the file of puzzles that comes with the package."""

import gzip
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from buttonmen.puzzles.puzzle import Puzzle

SHIPPED_FILE = Path(__file__).with_name("shipped.json.gz")


@cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    """Return the shipped puzzles, in order of id."""
    return read_puzzles(SHIPPED_FILE)


def read_puzzles(path: Path) -> tuple[Puzzle, ...]:
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=tuple[Puzzle, ...])


def write_puzzles(path: Path, puzzles: Sequence[Puzzle]) -> None:
    ordered = sorted(puzzles, key=lambda puzzle: puzzle.id)
    path.write_bytes(gzip.compress(msgspec.json.encode(ordered), mtime=0))
