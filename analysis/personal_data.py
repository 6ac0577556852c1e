"""Export and erase a player's data in `analysis`."""

from accounts.models import Player
from accounts.personal_data.export import Sections
from analysis.models import Job


def export(player: Player, **_: object) -> Sections:
    """Return the player's jobs, for the download of their data."""
    jobs = Job.objects.filter(asked_by=player).order_by("pk")
    return {"analyses": list(jobs.values("kind", "asked_at", "status", "question"))}


def forget(player: Player, **_: object) -> None:
    """Unlink a deleted player from their jobs, which name nobody else and so can be kept."""
    Job.objects.filter(asked_by=player).update(asked_by=None)
