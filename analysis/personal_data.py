"""Export and erase a player's data in `analysis`."""

from django.db.models import F

from accounts.models import Player
from accounts.personal_data.export import Sections
from analysis.models import Job, PersonalButton
from analysis.personal_button import catalogue_entry


def export(player: Player, **_: object) -> Sections:
    """Return the player's jobs and personal button, for the download of their data."""
    jobs = Job.objects.filter(asked_by=player).order_by("pk")
    own = PersonalButton.objects.filter(player=player)
    return {
        "analyses": list(jobs.values("kind", "asked_at", "status", "question")),
        "personal_button": list(own.values("earned_at", "recipe", name=F("button__name"))),
    }


def forget(player: Player, **_: object) -> None:
    """Unlink a deleted player from their jobs and personal button, which are kept."""
    Job.objects.filter(asked_by=player).update(asked_by=None)
    if own := PersonalButton.objects.filter(player=player).first():
        catalogue_entry.anonymise(own)
        own.delete()
