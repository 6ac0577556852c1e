"""What pages and the API show. `msgspec.to_builtins` makes JSON of any of it but the models."""

from tournaments.reading.lists import listing, wins_of
from tournaments.reading.overview import Overview, overview
from tournaments.reading.viewers import Part, part_of

__all__ = ["Overview", "Part", "listing", "overview", "part_of", "wins_of"]
