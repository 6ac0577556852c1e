"""Read the queue, the log and a player's sanctions, each in a fixed number of statements."""

from django.db.models import Prefetch, QuerySet

from accounts.models import Player, Report
from accounts.safety.moderators import closed_to
from accounts.safety.reports import reports_visible_to
from community.models.moderation import Decision


def listed_reports(moderator: Player) -> QuerySet[Report]:
    """Return the reports that the moderator may read, without their bulky copies."""
    visible = reports_visible_to(moderator).select_related("reporter", "reported")
    return visible.defer("picture", "chat")


def log(moderator: Player) -> QuerySet[Decision]:
    """Return the entries that the moderator may read, newest first."""
    visible = Decision.objects.exclude(closed_to(moderator, "player"))
    return visible.select_related("player", "moderator").defer("hidden", "content").order_by("-pk")


def sanctions_of(player: Player) -> QuerySet[Decision]:
    """Return the player's sanctions, newest first, with their answers and reviews."""
    reviews = Decision.objects.select_related("moderator").order_by("pk")
    sanctions = player.decisions.sanctions().select_related("answer", "moderator")
    return sanctions.prefetch_related(Prefetch("reviews", reviews)).defer("hidden").order_by("-pk")
