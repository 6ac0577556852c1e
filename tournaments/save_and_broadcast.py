"""The last step of every change to a tournament: save it, and notify its open pages."""

from games.play.broadcast import announce_stamps
from tournaments.models import Tournament


def tournament_group(tournament_id: int) -> str:
    """Return the name of the channel group for the tournament's open pages."""
    return f"tournament.{tournament_id}"


def save_change(tournament: Tournament) -> None:
    """Save a locked tournament under a new version, and broadcast that version."""
    tournament.version += 1
    tournament.save()
    announce_stamps({tournament_group(tournament.pk): str(tournament.version)})
