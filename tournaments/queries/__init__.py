"""Read-only queries for the tournament pages and the API."""

from tournaments.queries.lists import (
    all_tournaments,
    finished_tournaments,
    tournaments_won_by,
    under_way_for,
)
from tournaments.queries.overview import Overview, overview
from tournaments.queries.participation import Participation, participation_of

__all__ = [
    "Overview",
    "Participation",
    "all_tournaments",
    "finished_tournaments",
    "overview",
    "participation_of",
    "tournaments_won_by",
    "under_way_for",
]
