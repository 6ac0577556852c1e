"""Queries for lists of tournaments."""

from django.db.models import Case, Count, OuterRef, Prefetch, Q, QuerySet, Subquery, When

from accounts.models import Player
from infra.prepared import Param, PreparedQuery
from tournaments.models import Entry, Tournament


def all_tournaments() -> QuerySet[Tournament]:
    """Return every tournament, newest first, with its organiser and `entered`.

    `entered` is how many players have entered, or started.
    """
    counts = Q(entries__status=Entry.Status.ENTERED) | Q(entries__seed__isnull=False)
    counted = Tournament.objects.annotate(entered=Count("entries", filter=counts))
    return counted.select_related("organiser").order_by("-pk")


def under_way_for(player: Player) -> list[Tournament]:
    """Return the open and running tournaments that the player is invited to, in, or organises.

    Each has the status of their entry as `own_status`.
    """
    return _under_way.all(player=player.pk)


@PreparedQuery  # it runs for every home page
def _under_way() -> QuerySet[Tournament]:
    entry = Entry.objects.filter(tournament=OuterRef("pk"), player=Param("player"))
    is_asked = Q(own_status=Entry.Status.INVITED, status=Tournament.Status.OPEN)
    is_in = Q(own_status__in=[Entry.Status.ENTERED, Entry.Status.KNOCKED_OUT])
    under_way = all_tournaments().filter(status__in=Tournament.UNDER_WAY)
    known = under_way.annotate(own_status=Subquery(entry.values("status")))
    theirs = known.filter(is_asked | is_in | Q(organiser=Param("player")))
    return theirs.order_by(Case(When(is_asked, then=0), default=1), "-pk")


def finished_tournaments() -> QuerySet[Tournament]:
    """Return finished tournaments, latest first, each with its winning entries as `won`."""
    won = Entry.objects.filter(is_winner=True).select_related("player").order_by("seed")
    over = Tournament.objects.filter(status=Tournament.Status.FINISHED).order_by("-ended_at", "-pk")
    return over.prefetch_related(Prefetch("entries", won, to_attr="won"))


def tournaments_won_by(player: Player) -> QuerySet[Tournament]:
    """Return the tournaments that the player won or shared first place in, latest first."""
    won = Tournament.objects.filter(entries__player=player, entries__is_winner=True)
    return won.order_by("-ended_at")
