"""The models of a tournament, its entries and its matches."""

from tournaments.models.entries import Entry
from tournaments.models.matches import Match
from tournaments.models.tournaments import Tournament

__all__ = ["Entry", "Match", "Tournament"]
