"""Puzzles: positions from real play in which one move is far better than every other.

Importing this does not load NumPy. `buttonmen.puzzles.finding`, which makes puzzles, does.
See docs/developers/puzzles.md.
"""

from buttonmen.puzzles.puzzle import Puzzle, PuzzleMove
from buttonmen.puzzles.shipped import shipped_puzzles
from buttonmen.puzzles.themes import THEMES, Theme

__all__ = ["THEMES", "Puzzle", "PuzzleMove", "Theme", "shipped_puzzles"]
