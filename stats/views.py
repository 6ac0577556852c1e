from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from buttonmen.formats.duel import Duel
from stats.buttons.figures import button_address
from stats.buttons.records import Record
from stats.models import ButtonTotal, Pool, Rating, Strength
from stats.players.leaderboards import OF_PEOPLE
from stats.players.names import profile_address
from stats.rates import FEW_GAMES, Rate
from stats.strength import expected
from stats.tables import Column, Table, rate_columns, respond

LISTED = 25
PODIUM = 6


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Public."""
    settled = Strength.objects.filter(button__set__enabled=True, games__gte=FEW_GAMES)
    podium = settled.order_by("-strength").select_related("button__set")[:PODIUM]
    context = {
        "podium": [(each.button, expected(each.strength)) for each in podium],
        "buttons": _most_played_buttons(),
        "players": _busiest_players(),
    }
    return respond(request, "stats/index.html", context)


def _most_played_buttons() -> Table:
    totals = ButtonTotal.objects.filter(format=Duel.name, button__set__isnull=False)
    rows = totals.order_by("-games", "-wins", "button__folded_name").values_list(
        "button__name", "button__slug", "wins", "games"
    )
    records = [Record(name, Rate(wins, games), slug) for name, slug, wins, games in rows[:LISTED]]
    first = Column("button", "Button", attrgetter("name"), text=True, link=button_address)
    return Table("buttons", "Most played buttons", [first, *rate_columns(interval=False)], records)


def _busiest_players() -> Table:
    ratings = Rating.objects.filter(OF_PEOPLE, pool=Pool.DUEL)
    ratings = ratings.order_by("-games", "-wins", "pk")
    rows = ratings.values_list("player__username", "wins", "games")[:LISTED]
    records = [Record(name, Rate(wins, games)) for name, wins, games in rows]
    first = Column(
        "player",
        "Player",
        attrgetter("name"),
        text=True,
        link=lambda row: profile_address(row.name),
    )
    return Table(
        "players", "Most rated games for two", [first, *rate_columns(interval=False)], records
    )
