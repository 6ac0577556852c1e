"""Endpoints for buttons' win rates, match-ups between buttons, and the leaderboard."""

from typing import Literal

from django.http import Http404
from ninja import Query, Router
from pydantic import Field

from api.v1.auth import ApiRequest
from api.v1.base_schemas import Page, Paging, ResponseBody
from stats.buttons import queries
from stats.lookups.buttons import catalogue_buttons
from stats.models import MatchUpTotal, Pool
from stats.players.leaderboards import all_time_table

router = Router(tags=["Statistics"])


class ButtonRate(ResponseBody):
    id: int
    name: str
    games: int
    wins: int
    strength: float | None = Field(
        description="Its chance in a duel with an average button, with players' skill taken out."
    )


class ButtonRatePage(Page[ButtonRate]):
    pass


class RateFilter(Paging):
    format: Literal["duel", "tag-team", "fifth-wheel", "chaos"] = "duel"


class MatchUp(ResponseBody):
    id: int = Field(description="Of the opposing button.")
    name: str
    games: int
    wins: int = Field(description="Against it.")


class MatchUpPage(Page[MatchUp]):
    pass


class Leader(ResponseBody):
    rank: int | None = Field(description="Null while the rating is provisional.")
    name: str
    rating: int
    games: int
    wins: int


class LeaderPage(Page[Leader]):
    pass


class LeaderFilter(Paging):
    pool: Pool = Pool.DUEL


@router.get("/stats/buttons", response=ButtonRatePage, summary="Buttons' win rates")
def list_button_rates(request: ApiRequest, wanted: Query[RateFilter]) -> ButtonRatePage:
    """By name, each button that has a counted game."""
    found, more = wanted.paginate(queries.button_stats(catalogue_buttons(), wanted.format))
    rates = [
        ButtonRate(id=each.pk, name=each.name, strength=each.strength, **each.rate._asdict())
        for each in found
    ]
    return ButtonRatePage(items=rates, more=more)


@router.get("/stats/buttons/{int:id}", response=MatchUpPage, summary="A button against each other")
def list_match_ups(request: ApiRequest, id: int, wanted: Query[Paging]) -> MatchUpPage:
    """In duels, by name."""
    if not catalogue_buttons().filter(pk=id).exists():
        raise Http404("There is no such button.")
    totals = MatchUpTotal.objects.filter(button=id).select_related("opposing_button")
    found, more = wanted.paginate(totals.order_by("opposing_button__folded_name"))
    match_ups = [
        MatchUp(id=t.opposing_button_id, name=t.opposing_button.name, games=t.games, wins=t.wins)
        for t in found
    ]
    return MatchUpPage(items=match_ups, more=more)


@router.get("/stats/players", response=LeaderPage, summary="The leaderboard")
def list_leaders(request: ApiRequest, wanted: Query[LeaderFilter]) -> LeaderPage:
    """The best hundred people."""
    found, more = wanted.paginate(all_time_table(wanted.pool).rows)
    leaders = [Leader.model_validate({"rank": None} | row) for row in found]
    return LeaderPage(items=leaders, more=more)
