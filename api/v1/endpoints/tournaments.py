"""Endpoints that list, read, enter and leave tournaments, and change a line-up."""

from datetime import datetime
from typing import Annotated, Any

from django.conf import settings
from django.http import Http404
from ninja import Query, Router
from pydantic import Field

from accounts.models import Player
from api.v1.auth import ApiRequest
from api.v1.base_schemas import EMPTY_AS_NULL, Page, Paging, RequestBody, ResponseBody, one_of
from api.v1.endpoints.buttons import IdOrName, PlayedButton, find_buttons
from api.v1.endpoints.game_schema import ORIGINALS, Result
from tournaments import actions, models, queries
from tournaments.actions.checks import entry_of

MAX_LINE_UP = 255  # a round against each of the others

Status = Annotated[str, one_of(models.Tournament.Status)]
EntryStatus = Annotated[str, one_of(models.Entry.Status)]
Ending = Annotated[str, one_of(models.Match.Ending)]

router = Router(tags=["Tournaments"])


class TournamentSummary(ResponseBody):
    id: int
    url: str
    name: str
    organiser: str
    format: str
    status: Status
    by_invitation: bool
    capacity: int
    entered: int
    starts_at: datetime | None
    round: int = Field(description="The last to be paired, or 0.")
    rounds: int = Field(description="0 until it starts.")


class TournamentPage(Page[TournamentSummary]):
    pass


class TournamentFilter(Paging):
    status: Status | None = None


class Entrant(ResponseBody):
    name: str
    status: EntryStatus
    seed: int | None
    winner: bool = Field(validation_alias="is_winner")


class Standing(ResponseBody):
    rank: int = Field(validation_alias="place")
    entrant: Entrant
    points: float
    wins: int = Field(validation_alias="won")
    draws: int = Field(validation_alias="drawn")
    losses: int = Field(validation_alias="lost")
    tie_breaks: list[float]


class MatchSide(ResponseBody):
    entrant: Entrant
    result: Annotated[Result | None, EMPTY_AS_NULL]
    button: PlayedButton | None
    wins: int = Field(description="Rounds won in its game.")
    wins_needed: int = Field(validation_alias="needs")


class Match(ResponseBody):
    """A side is null where there is nobody, as in a bye."""

    first: MatchSide | None
    second: MatchSide | None
    ending: Annotated[Ending | None, EMPTY_AS_NULL]
    game: int | None


class MatchPage(Page[Match]):
    pass


class Entry(ResponseBody):
    status: EntryStatus
    game: int | None = Field(description="The one that you have under way.")
    line_up: list[PlayedButton] = Field(description="The buttons that you have yet to play.")


class Tournament(TournamentSummary):
    description: str
    terms: list[str] = Field(description="Its rules, for people.")
    tournament_legal: bool = Field(description="It is limited to these. See `originals` too.")
    originals: bool = Field(description=ORIGINALS)
    tie_breaks: list[str] = Field(description="Their names, in the order of a standing's.")
    entrants: list[Entrant]
    standings: list[Standing]
    your_entry: Entry | None
    may_enter: bool
    buttons_to_name: int = Field(description="The most that a line-up may have now.")


class LineUp(RequestBody):
    buttons: list[IdOrName] = Field(
        default=[],
        max_length=MAX_LINE_UP,
        description="Ids or names, in the order of play. A round without one has one drawn.",
    )


@router.get("/tournaments", response=TournamentPage, summary="Every tournament")
def list_tournaments(request: ApiRequest, wanted: Query[TournamentFilter]) -> TournamentPage:
    """Newest first."""
    events = queries.all_tournaments()
    found, more = wanted.paginate(events.filter(status=wanted.status) if wanted.status else events)
    return TournamentPage(items=[TournamentSummary(**_summary(each)) for each in found], more=more)


@router.get("/tournaments/{int:id}", response=Tournament, summary="A tournament and its standings")
def read_tournament(request: ApiRequest, id: int) -> Tournament:
    return _serialize(id, request.player)


@router.get(
    "/tournaments/{int:id}/rounds/{int:round}", response=MatchPage, summary="A round's matches"
)
def list_matches(request: ApiRequest, id: int, round: int, wanted: Query[Paging]) -> MatchPage:
    """Rounds count from 1."""
    event = _get_tournament(id)
    if not 1 <= round <= event.round:
        raise Http404("No such round has been paired.")
    found, more = wanted.paginate(queries.overview(event, round).rounds[round - 1].matches)
    return MatchPage(items=[Match.model_validate(each) for each in found], more=more)


@router.post("/tournaments/{int:id}/enter", response=Tournament, summary="Enter a tournament")
def enter_tournament(request: ApiRequest, id: int, line_up: LineUp = LineUp()) -> Tournament:  # noqa: B008
    """Its games then come to you as turns, with no challenge to accept."""
    actions.enter(
        _get_tournament(id).pk, request.player, find_buttons(request.player, line_up.buttons)
    )
    return _serialize(id, request.player)


@router.post("/tournaments/{int:id}/line-up", response=Tournament, summary="Change your buttons")
def change_line_up(request: ApiRequest, id: int, line_up: LineUp) -> Tournament:
    """For all the rounds that are not yet paired."""
    player = request.player
    actions.change_buttons(_get_tournament(id).pk, player, find_buttons(player, line_up.buttons))
    return _serialize(id, player)


@router.post("/tournaments/{int:id}/withdraw", response=Tournament, summary="Leave, or decline")
def leave_tournament(request: ApiRequest, id: int) -> Tournament:
    """Once it has started this is for good, and it resigns your game."""
    entry = entry_of(_get_tournament(id), request.player)
    is_invited = entry and entry.status == entry.Status.INVITED
    (actions.decline if is_invited else actions.withdraw)(id, request.player)
    return _serialize(id, request.player)


def _get_tournament(id: int) -> models.Tournament:
    if event := queries.all_tournaments().filter(pk=id).first():
        return event
    raise Http404("There is no such tournament.")


def _summary(event: models.Tournament) -> dict[str, Any]:
    """Return the tournament's values for the fields of `TournamentSummary`."""
    worded = {
        "url": settings.SITE_URL + event.get_absolute_url(),
        "organiser": event.organiser.username,
    }
    plain = TournamentSummary.model_fields.keys() - worded.keys()
    return {name: getattr(event, name) for name in plain} | worded


def _serialize(id: int, player: Player) -> Tournament:
    """Load the tournament afresh, and return it as this player may see it."""
    event = _get_tournament(id)
    view, part = queries.overview(event, only_round=0), queries.participation_of(event, player)
    return Tournament(
        **_summary(event),
        description=event.description,
        terms=[view.outline, *view.game_terms, *view.button_terms, *view.rulings],
        tournament_legal=event.legal_only,
        originals=event.originals,
        tie_breaks=list(view.tie_breaks),
        entrants=[Entrant.model_validate(each) for each in view.entrants],
        standings=[Standing.model_validate(each) for each in view.standings],
        your_entry=Entry.model_validate(part) if part.status else None,
        may_enter="enter" in part.may,
        buttons_to_name=event.longest_line_up,
    )
