"""What pages and the API show."""

from tournaments.reading.lists import finished, listing, under_way_for, wins_of
from tournaments.reading.overview import Overview, overview
from tournaments.reading.viewers import Part, part_of

__all__ = [
    "Overview",
    "Part",
    "finished",
    "listing",
    "overview",
    "part_of",
    "under_way_for",
    "wins_of",
]
