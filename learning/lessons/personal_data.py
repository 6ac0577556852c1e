"""Export and erase a player's progress through the lessons."""

from accounts.models import Player
from accounts.personal_data.export import Sections
from learning.models import FinishedLesson


def export(player: Player, **_: object) -> Sections:
    """Return the player's finished lessons, for the download of their data."""
    finished = FinishedLesson.objects.filter(player=player).order_by("pk")
    return {"lessons": list(finished.values("slug", "finished_at"))}


def forget(player: Player, **_: object) -> None:
    FinishedLesson.objects.filter(player=player).delete()
