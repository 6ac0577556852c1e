from stats.models.estimates import Pool, Rating, Strength
from stats.models.records import Ledger, Result, Summary, Uncounted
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
    "FaceTotal",
    "InitiativeTotal",
    "Ledger",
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
