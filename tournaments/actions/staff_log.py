"""Record in the admin's history what staff do to a tournament, on any page."""

from django.contrib.admin.models import CHANGE, LogEntry

from accounts.models import Player
from tournaments.actions.checks import STAFF_PERMISSION
from tournaments.models import Tournament


def log_if_staff(tournament: Tournament, actor: Player, message: str) -> None:
    """Log the message if the actor is staff. It should name no player, as it outlasts accounts."""
    if actor.has_perm(STAFF_PERMISSION):
        changed = Tournament.objects.filter(pk=tournament.pk)
        LogEntry.objects.log_actions(actor.pk, changed, CHANGE, message)
