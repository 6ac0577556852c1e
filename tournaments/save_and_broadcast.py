"""The last step of every change to a tournament: save it, and tell its open pages."""

from games.play.broadcast import announce_stamps
from tournaments.models import Tournament


def tournament_group(tournament_id: int) -> str:
    return f"tournament.{tournament_id}"


def save_change(tournament: Tournament) -> None:
    """It must be locked."""
    tournament.version += 1
    tournament.save()
    announce_stamps({tournament_group(tournament.pk): str(tournament.version)})
