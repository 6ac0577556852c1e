"""Query expressions for whether a notice is unread, waiting for an answer, or done.

These are read from the notice's game, so the game page need not mark notices.
"""

from django.db.models import BooleanField, Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet

from games.models import Seat
from notifications.models import Notice

Kind = Notice.Kind

# The sum keeps SQLite off the index of players, by which it would read all of the player's seats
# for each notice. A game has only a few.
_seats = Seat.objects.filter(game=OuterRef("game")).alias(holder=F("player") + 0)
_own_seats = _seats.filter(holder=OuterRef("player"))
_late_seats = Seat.objects.filter(game=OuterRef("game"), deadline__lte=OuterRef("created_at"))
_late_opponents = _late_seats.exclude(player=OuterRef("player")).exclude(
    team=OuterRef("seat__team")
)
_is_question = Q(kind__in=[Kind.CHALLENGE, Kind.TURN, Kind.LATE, *Notice.CLOCK_KINDS])
_unanswered = (
    Q(
        Exists(_own_seats.filter(awaited_since=OuterRef("version"))),
        kind__in=[Kind.CHALLENGE, Kind.TURN],
    )
    | Q(
        Exists(_own_seats.filter(awaited_since__lte=OuterRef("version"))),
        kind__in=Notice.CLOCK_KINDS,
        is_outdated=False,
    )
    | Q(Exists(_late_opponents), Exists(_own_seats.filter(has_left=False)), kind=Kind.LATE)
)
# A deadline warning stays unread even if the player has viewed the turn that it is about.
_shown_on_game_page = Q(kind__in=[Kind.START, Kind.TURN, Kind.END, Kind.TOURNAMENT, Kind.MOVED])
_looked_since = Exists(_own_seats.filter(seen_version__gte=OuterRef("version")))

DONE = _is_question & ~_unanswered
UNREAD = Q(read_at=None) & ~DONE & ~(_shown_on_game_page & _looked_since)


def with_states(notices: QuerySet[Notice]) -> QuerySet[Notice]:
    """Annotate `is_done`, `is_waiting` and `is_unread`, and order those still waiting first.

    Otherwise notices of turns already taken would bury them.
    """
    return notices.annotate(
        is_done=ExpressionWrapper(DONE, BooleanField()),
        is_waiting=ExpressionWrapper(_unanswered, BooleanField()),
        is_unread=ExpressionWrapper(UNREAD, BooleanField()),
    ).order_by("-is_waiting", "-created_at", "-pk")
