"""searchGameHistory. A row here is a seat, which stands for its game with that player as A."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from django.db.models import Case, Count, F, IntegerField, Max, Min, OuterRef, Q, QuerySet, When
from django.db.models.expressions import Expression, Subquery, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, Lower, Sign
from msgspec import Meta

from accounts.models import Player
from api.responder import buttons, game_lookup, placeholder_buttons, players
from api.responder.arguments import Arguments, ButtonName, Number, PlayerName
from api.responder.caller_and_reply import (
    NEUTRAL_COLOURS,
    OPPONENT_COLOUR,
    OWN_COLOUR,
    Caller,
    Json,
    Reply,
    unix_time,
)
from games.errors import Refused
from games.models import Game, Seat
from games.models.games import GameQuerySet

MAX_RESULTS = 1000
MAX_PAGE = 100_000

_STATUSES = {
    "ACTIVE": [Game.Status.PLAYING],
    "COMPLETE": [Game.Status.FINISHED],
    "CANCELLED": list(game_lookup.CANCELLED_STATUSES),
    "UNSTARTED": [Game.Status.FORMING],
}
_LEADS = {"A": 1, "Tie": 0, "B": -1}


class SearchArguments(Arguments, frozen=True):
    sort_column: Literal[
        "gameId",
        "playerNameA",
        "playerNameB",
        "buttonNameA",
        "buttonNameB",
        "gameStart",
        "lastMove",
        "winningPlayer",
        "status",
    ]
    sort_direction: Literal["ASC", "DESC"]
    number_of_results: Annotated[int, Meta(ge=0, le=MAX_RESULTS)]
    page: Annotated[int, Meta(ge=1, le=MAX_PAGE)]
    game_id: Number | None = None
    player_name_a: PlayerName | None = None
    player_name_b: PlayerName | None = None
    button_name_a: ButtonName | None = None
    button_name_b: ButtonName | None = None
    game_start_min: Number | None = None
    game_start_max: Number | None = None
    last_move_min: Number | None = None
    last_move_max: Number | None = None
    winning_player: Literal["A", "B", "Tie"] | None = None
    status: Literal["ACTIVE", "COMPLETE", "CANCELLED", "UNSTARTED"] | None = None


def search(caller: Caller, asked: SearchArguments) -> Reply:
    seats = _matching_seats(asked, caller.player)
    key = _SORT_KEYS[asked.sort_column]
    order = (key.asc(), "game_id") if asked.sort_direction == "ASC" else (key.desc(), "-game_id")
    end = asked.page * asked.number_of_results
    page = seats.order_by(*order).values_list("game", "number")[end - asked.number_of_results : end]
    numbers = dict(page)
    games = Game.objects.with_seats().in_bulk(numbers)
    rows = [_row(games[pk], number, caller.player) for pk, number in numbers.items()]
    return Reply({"games": rows, "summary": _summary(seats)}, "Here is what was found.")


def _opponent_value(value: Expression) -> Subquery:
    rival = Seat.objects.filter(game=OuterRef("game"), number=1 - OuterRef("number"))
    return Subquery(rival.order_by().values_list(value))


def _rounds_won(number: int) -> Coalesce:
    return Coalesce(Cast(F(f"game__stored_position__data__wins__{number}"), IntegerField()), 0)


_BUTTON_NAME = Lower(KT("stored_buttons__data__0__name"))
_A_LEADS = Case(
    When(result=Seat.Result.WON, then=1),
    When(result=Seat.Result.LOST, then=-1),
    default=Cast(Sign(_rounds_won(0) - _rounds_won(1)) * (1 - 2 * F("number")), IntegerField()),
)
_SORT_KEYS: dict[str, Any] = {
    "gameId": F("game_id"),
    "playerNameA": Lower("player__username"),
    "playerNameB": _opponent_value(Lower("player__username")),
    "buttonNameA": _BUTTON_NAME,
    "buttonNameB": _opponent_value(_BUTTON_NAME),
    "gameStart": F("game__created_at"),
    "lastMove": F("game__changed_at"),
    "winningPlayer": -_A_LEADS,
    "status": Case(
        *(When(game__status__in=ours, then=Value(name)) for name, ours in _STATUSES.items())
    ),
}


def _matching_seats(asked: SearchArguments, viewer: Player) -> QuerySet[Seat]:
    seats = _seats_with(asked.player_name_a, asked.button_name_a, viewer)
    seats = seats.filter(game__in=_matching_games(asked, viewer))
    if asked.player_name_b or asked.button_name_b:
        b = _seats_with(asked.player_name_b, asked.button_name_b, viewer)
        seats = seats.filter(
            Q(number=0, game__in=b.filter(number=1).values("game"))
            | Q(number=1, game__in=b.filter(number=0).values("game")),
            game__in=b.values("game"),  # no news, but the database can start from it
        )
    if asked.winning_player:
        seats = seats.alias(lead=_A_LEADS).filter(lead=_LEADS[asked.winning_player])
    # A game that fits either way round is taken as it was seated.
    return seats.exclude(number=1, game__in=seats.filter(number=0).values("game"))


def _seats_with(player_name: str | None, button_name: str | None, viewer: Player) -> QuerySet[Seat]:
    seats = Seat.objects.order_by()
    if player_name:
        seats = seats.filter(player=players.get_by_name(player_name))
    return seats.filter(_button_condition(button_name, viewer)) if button_name else seats


def _button_condition(button_name: str, viewer: Player) -> Q:
    """Return the condition on seats that the lists would give this name."""
    match placeholder_buttons.find_by_name(button_name):
        case placeholder_buttons.WORKSHOP:
            return Q(stored_buttons__data__0__is_workshop=True)
        case placeholder_buttons.SECRET:
            return Q(secret_choice__isnull=False)
        case placeholder_buttons.RANDOM:
            return Q(stored_buttons__isnull=True, draws_button=True)
        case placeholder_buttons.UNCHOSEN:
            return Q(stored_buttons__isnull=True, secret_choice__isnull=True, draws_button=False)
    played = Q(stored_buttons__data__0__name__iexact=button_name)
    try:
        return played | Q(stored_buttons__data__0__id=buttons.get_by_name(button_name).pk)
    except Refused:  # it may have been renamed or deleted since it was played
        if Seat.objects.filter(played, game__in=Game.objects.visible_to(viewer)).exists():
            return played
        raise


def _matching_games(asked: SearchArguments, viewer: Player) -> GameQuerySet:
    wanted: dict[str, Any] = {
        "pk": asked.game_id,
        "status__in": _STATUSES[asked.status] if asked.status else None,
        "created_at__gte": _from_unix_time(asked.game_start_min),
        "created_at__lt": _from_unix_time(asked.game_start_max, days_on=1),
        "changed_at__gte": _from_unix_time(asked.last_move_min),
        "changed_at__lt": _from_unix_time(asked.last_move_max, days_on=1),
    }
    filters = {name: value for name, value in wanted.items() if value is not None}
    return game_lookup.only_supported(Game.objects.visible_to(viewer).filter(**filters))


def _from_unix_time(time: int | None, days_on: int = 0) -> datetime | None:
    return None if time is None else datetime.fromtimestamp(time, UTC) + timedelta(days=days_on)


def _summary(seats: QuerySet[Seat]) -> Json:
    found = seats.aggregate(
        matchesFound=Count("pk"),
        earliestStart=Min("game__created_at"),
        latestMove=Max("game__changed_at"),
        gamesWonA=Count("pk", filter=Q(result=Seat.Result.WON)),
        gamesWonB=Count("pk", filter=Q(result=Seat.Result.LOST)),
        gamesCompleted=Count("pk", filter=Q(game__status=Game.Status.FINISHED)),
    )
    return found | {
        "earliestStart": unix_time(found["earliestStart"]),
        "latestMove": unix_time(found["latestMove"]),
        "gamesCompleted": found["gamesCompleted"] if found["matchesFound"] else None,
    }


def _row(game: Game, number_of_a: int, viewer: Player) -> Json:
    own = game.seats_of(viewer)
    view = game.view_for(own)
    row: Json = {
        "gameId": game.pk,
        "gameStart": unix_time(game.created_at),
        "lastMove": unix_time(game.changed_at),
        "roundsDrawn": view.draws if view else 0,
        "targetWins": game.rules.wins_needed[number_of_a],
        "status": game_lookup.status_of(game),
    }
    for letter, number in [("A", number_of_a), ("B", 1 - number_of_a)]:
        seat = game.all_seats[number]
        colour = OWN_COLOUR if seat in own else OPPONENT_COLOUR
        side: Json = {
            "playerId": seat.player_id,
            "playerName": seat.name if seat.player else None,
            "buttonName": game_lookup.button_name(seat) or None,
            "waitingOn": game_lookup.is_waited_on(game, seat, view),
            "color": colour if own else NEUTRAL_COLOURS[number],
            "roundsWon": game_lookup.round_tally(seat, view)[0],
        }
        row |= {name + letter: value for name, value in side.items()}
    return row
