"""The models of `stats`: game results, running totals, ratings and strengths."""

from stats.models.game_results import CountingState, Result, Summary, Uncounted
from stats.models.ratings_and_strengths import Pool, Rating, Strength
from stats.models.totals import (
    ButtonMonth,
    ButtonTotal,
    FaceTotal,
    InitiativeTotal,
    MatchUpTotal,
    PlayerMonth,
    SizeTotal,
)

__all__ = [
    "ButtonMonth",
    "ButtonTotal",
    "CountingState",
    "FaceTotal",
    "InitiativeTotal",
    "MatchUpTotal",
    "PlayerMonth",
    "Pool",
    "Rating",
    "Result",
    "SizeTotal",
    "Strength",
    "Summary",
    "Uncounted",
]
