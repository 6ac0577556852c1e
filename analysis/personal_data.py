"""What `analysis` holds about a player. A job names nobody else, so it can outlive its asker."""

from accounts.models import Player
from accounts.personal_data.export import Sections
from analysis.models import Job


def export(player: Player, **_: object) -> Sections:
    jobs = Job.objects.filter(asked_by=player).order_by("pk")
    return {"analyses": list(jobs.values("kind", "asked_at", "status", "question"))}


def forget(player: Player, **_: object) -> None:
    Job.objects.filter(asked_by=player).update(asked_by=None)
