from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from tournaments.models import Entry, Tournament


def listing() -> QuerySet[Tournament]:
    """Newest first, each with its organiser and `entered`: how many have entered, or started."""
    counts = Q(entries__status=Entry.Status.ENTERED) | Q(entries__seed__isnull=False)
    counted = Tournament.objects.annotate(entered=Count("entries", filter=counts))
    return counted.select_related("organiser").order_by("-pk")


def wins_of(player: Player) -> QuerySet[Tournament]:
    """Newest first. A shared first place is a win."""
    won = Tournament.objects.filter(entries__player=player, entries__is_winner=True)
    return won.order_by("-ended_at")
