"""The tables of the lessons, the campaign and the puzzles."""

from learning.models.campaign_fights import CampaignFight
from learning.models.lesson_progress import FinishedLesson
from learning.models.puzzles import (
    DailyPuzzle,
    GameSearch,
    PuzzleRating,
    PuzzleSweep,
    PuzzleTry,
    StoredPuzzle,
)

__all__ = [
    "CampaignFight",
    "DailyPuzzle",
    "FinishedLesson",
    "GameSearch",
    "PuzzleRating",
    "PuzzleSweep",
    "PuzzleTry",
    "StoredPuzzle",
]
