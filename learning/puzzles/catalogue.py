"""The puzzles that the library ships and those that the site has stored, as one collection.

A shipped puzzle has no row until it is needed, and is an unsaved `StoredPuzzle` until then.
"""

from collections.abc import Mapping
from functools import cache

from buttonmen import storage
from buttonmen.puzzles import Puzzle, shipped_puzzles
from games.models.games import Viewer
from learning.models import StoredPuzzle
from learning.puzzles import ratings


@cache
def shipped() -> Mapping[str, Puzzle]:
    """Return the shipped puzzles by key."""
    return {puzzle.id: puzzle for puzzle in shipped_puzzles()}


def new_row(
    puzzle: Puzzle, origin: StoredPuzzle.Origin = StoredPuzzle.Origin.SHIPPED
) -> StoredPuzzle:
    return StoredPuzzle(
        key=puzzle.id,
        origin=origin,
        stored_puzzle=storage.dump(puzzle),
        themes=f" {' '.join(puzzle.themes)} ",
        mu=ratings.mu_of(puzzle.rating),
        sigma=ratings.PUZZLE_SIGMA,
    )


def saved(row: StoredPuzzle) -> StoredPuzzle:
    """Return the row with this one's key, first saving this one if there is none."""
    if row.pk:
        return row
    StoredPuzzle.objects.bulk_create([row], ignore_conflicts=True)
    return StoredPuzzle.objects.get(key=row.key)


def find(key: str, viewer: Viewer) -> StoredPuzzle | None:
    """Return the puzzle with this key, or None if there is none that the viewer may see."""
    if row := StoredPuzzle.objects.filter(key=key).first():
        return row if row.owner_id in (None, viewer.pk) else None
    return new_row(shipped()[key]) if key in shipped() else None


def content_of(row: StoredPuzzle) -> Puzzle:
    """Return the row's puzzle, with any correction that this release ships."""
    return shipped().get(row.key) or storage.load(row.stored_puzzle, Puzzle)
