"""The front page of the statistics."""

from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.portraits.addresses import portrait_url
from buttonmen.formats.duel import Duel
from stats.buttons.queries import NamedRate
from stats.buttons.tables_and_charts import button_url
from stats.lookups.players import profile_url
from stats.models import ButtonTotal, Pool, Rating, Strength
from stats.players.leaderboards import ACTIVE_HUMANS
from stats.strengths.estimates import win_chance
from stats.tables import Column, Table, rate_columns, render_page_or_csv
from stats.win_rate import MIN_RELIABLE_GAMES, WinRate

MAX_TABLE_ROWS = 25
MAX_STRONGEST_BUTTONS = 6


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Show the strongest and most played buttons, and the busiest players. It is public."""
    settled = Strength.objects.filter(button__set__enabled=True, games__gte=MIN_RELIABLE_GAMES)
    podium = settled.order_by("-strength").select_related("button__set")[:MAX_STRONGEST_BUTTONS]
    context = {
        "podium": [(each.button, win_chance(each.strength)) for each in podium],
        "buttons": _most_played_buttons(),
        "players": _busiest_players(),
    }
    return render_page_or_csv(request, "stats/index.html", context)


def _most_played_buttons() -> Table:
    totals = ButtonTotal.objects.filter(format=Duel.name, button__set__isnull=False)
    rows = totals.order_by("-games", "-wins", "button__folded_name").values_list(
        "button__name", "button__slug", "wins", "games"
    )
    records = [
        NamedRate(name, WinRate(wins, games), slug)
        for name, slug, wins, games in rows[:MAX_TABLE_ROWS]
    ]
    first = Column("button", "Button", attrgetter("name"), text=True, link=button_url)
    return Table("buttons", "Most played buttons", [first, *rate_columns(interval=False)], records)


def _busiest_players() -> Table:
    ratings = Rating.objects.filter(ACTIVE_HUMANS, pool=Pool.DUEL)
    ratings = ratings.order_by("-games", "-wins", "pk")
    rows = ratings.select_related("player")[:MAX_TABLE_ROWS]
    records = [NamedRate(each.player, WinRate(each.wins, each.games)) for each in rows]
    first = Column(
        "player",
        "Player",
        attrgetter("name.username"),
        text=True,
        link=lambda row: profile_url(row.name.username),
        portrait=lambda row: portrait_url(row.name),
    )
    return Table(
        "players", "Most rated games for two", [first, *rate_columns(interval=False)], records
    )
