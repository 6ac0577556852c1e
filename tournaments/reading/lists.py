from django.db.models import Case, Count, OuterRef, Prefetch, Q, QuerySet, Subquery, When

from accounts.models import Player
from games.models.statements import Blank, Reading
from tournaments.models import Entry, Tournament


@Reading
def _any_under_way() -> QuerySet[Tournament]:
    entered = Entry.objects.filter(player=Blank("player")).values("tournament")
    theirs = Q(pk__in=entered) | Q(organiser=Blank("player"))
    return Tournament.objects.filter(theirs, status__in=Tournament.UNDER_WAY).only("pk")[:1]


def listing() -> QuerySet[Tournament]:
    """Newest first, each with its organiser and `entered`: how many have entered, or started."""
    counts = Q(entries__status=Entry.Status.ENTERED) | Q(entries__seed__isnull=False)
    counted = Tournament.objects.annotate(entered=Count("entries", filter=counts))
    return counted.select_related("organiser").order_by("-pk")


def under_way_for(player: Player) -> list[Tournament]:
    """Those that they are asked to, are in or organise. Each has their entry's `own_status`."""
    if not _any_under_way.all(player=player.pk):  # every home page asks, and most have none
        return []
    entry = Entry.objects.filter(tournament=OuterRef("pk"), player=player)
    is_asked = Q(own_status=Entry.Status.INVITED, status=Tournament.Status.OPEN)
    is_in = Q(own_status__in=[Entry.Status.ENTERED, Entry.Status.KNOCKED_OUT])
    under_way = listing().filter(status__in=Tournament.UNDER_WAY)
    known = under_way.annotate(own_status=Subquery(entry.values("status")))
    theirs = known.filter(is_asked | is_in | Q(organiser=player))
    return list(theirs.order_by(Case(When(is_asked, then=0), default=1), "-pk"))


def finished() -> QuerySet[Tournament]:
    """The latest to end first, each with the entries that `won`."""
    won = Entry.objects.filter(is_winner=True).select_related("player").order_by("seed")
    over = Tournament.objects.filter(status=Tournament.Status.FINISHED).order_by("-ended_at", "-pk")
    return over.prefetch_related(Prefetch("entries", won, to_attr="won"))


def wins_of(player: Player) -> QuerySet[Tournament]:
    """Newest first. A shared first place is a win."""
    won = Tournament.objects.filter(entries__player=player, entries__is_winner=True)
    return won.order_by("-ended_at")
