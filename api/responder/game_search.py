"""The searchGameHistory call.

The search runs over seats. Each seat stands for its game, with that seat's player as player A.
"""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from django.db.models import Case, Count, F, IntegerField, Max, Min, OuterRef, Q, QuerySet, When
from django.db.models.expressions import Exists, Expression, Subquery, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, Lower, Sign
from msgspec import Meta

from accounts.models import Player
from api.responder import buttons, game_fields, game_lookup, placeholder_buttons, players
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
    "CANCELLED": list(game_fields.CANCELLED_STATUSES),
    "UNSTARTED": [Game.Status.FORMING],
}
_GUESTS_SEATS = Seat.objects.filter(game=OuterRef("game"), player__is_guest=True)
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


def search(caller: Caller, args: SearchArguments) -> Reply:
    """Handle searchGameHistory: return one page of matching games, and totals for all of them."""
    seats = _matching_seats(args, caller.player)
    key = _SORT_KEYS[args.sort_column]
    order = (key.asc(), "game_id") if args.sort_direction == "ASC" else (key.desc(), "-game_id")
    end = args.page * args.number_of_results
    page = seats.order_by(*order).values_list("game", "number")[end - args.number_of_results : end]
    numbers = dict(page)
    games = Game.objects.with_seats().in_bulk(numbers)
    rows = [_row(games[pk], number, caller.player) for pk, number in numbers.items()]
    return Reply({"games": rows, "summary": _summary(seats)}, "Here is what was found.")


def _opponent_value(value: Expression) -> Subquery:
    """Return a subquery for `value` on the other seat, which is player B's."""
    opponent = Seat.objects.filter(game=OuterRef("game"), number=1 - OuterRef("number"))
    return Subquery(opponent.order_by().values_list(value))


def _rounds_won(number: int) -> Coalesce:
    """Return a query expression for the rounds won by the seat with this number."""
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


def _matching_seats(args: SearchArguments, viewer: Player) -> QuerySet[Seat]:
    """Return player A's seat in each game that matches the search."""
    seats = _seats_with(args.player_name_a, args.button_name_a, viewer)
    seats = seats.filter(game__in=_matching_games(args, viewer))
    if args.player_name_b or args.button_name_b:
        b = _seats_with(args.player_name_b, args.button_name_b, viewer)
        seats = seats.filter(
            Q(number=0, game__in=b.filter(number=1).values("game"))
            | Q(number=1, game__in=b.filter(number=0).values("game")),
            game__in=b.values("game"),  # redundant, but it gives the planner a place to start
        )
    if not _may_show_guests(args):
        seats = seats.exclude(Exists(_GUESTS_SEATS))
    if args.winning_player:
        seats = seats.alias(lead=_A_LEADS).filter(lead=_LEADS[args.winning_player])
    # If a game matches both ways round, seat 0 is player A.
    return seats.exclude(number=1, game__in=seats.filter(number=0).values("game"))


def _may_show_guests(args: SearchArguments) -> bool:
    """Return True if the search is for one game, or within a person's own history."""
    named = (players.get_by_name(each) for each in (args.player_name_a, args.player_name_b) if each)
    return args.game_id is not None or any(not player.is_computer for player in named)


def _seats_with(player_name: str | None, button_name: str | None, viewer: Player) -> QuerySet[Seat]:
    """Return the seats with this player and this button. Either may be left out."""
    seats = Seat.objects.order_by()
    if player_name:
        seats = seats.filter(player=players.get_by_name(player_name))
    return seats.filter(_button_condition(button_name, viewer)) if button_name else seats


def _button_condition(button_name: str, viewer: Player) -> Q:
    """Return the condition for seats whose button the game lists would give this name."""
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


def _matching_games(args: SearchArguments, viewer: Player) -> GameQuerySet:
    wanted: dict[str, Any] = {
        "pk": args.game_id,
        "status__in": _STATUSES[args.status] if args.status else None,
        "created_at__gte": _from_unix_time(args.game_start_min),
        "created_at__lt": _from_unix_time(args.game_start_max, plus_days=1),
        "changed_at__gte": _from_unix_time(args.last_move_min),
        "changed_at__lt": _from_unix_time(args.last_move_max, plus_days=1),
    }
    filters = {name: value for name, value in wanted.items() if value is not None}
    return game_lookup.only_supported(Game.objects.visible_to(viewer).filter(**filters))


def _from_unix_time(time: int | None, plus_days: int = 0) -> datetime | None:
    return None if time is None else datetime.fromtimestamp(time, UTC) + timedelta(days=plus_days)


def _summary(seats: QuerySet[Seat]) -> Json:
    """Return the counts and the range of dates over all the matching games."""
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
    """Return the JSON for one game in the search results."""
    own = game.seats_of(viewer)
    view = game.view_for(own)
    row: Json = {
        "gameId": game.pk,
        "gameStart": unix_time(game.created_at),
        "lastMove": unix_time(game.changed_at),
        "roundsDrawn": view.draws if view else 0,
        "targetWins": game.rules.wins_needed[number_of_a],
        "status": game_fields.status_of(game),
    }
    for letter, number in [("A", number_of_a), ("B", 1 - number_of_a)]:
        seat = game.all_seats[number]
        colour = OWN_COLOUR if seat in own else OPPONENT_COLOUR
        side: Json = {
            "playerId": seat.player_id,
            "playerName": seat.name if seat.player else None,
            "buttonName": game_fields.button_name(seat) or None,
            "waitingOn": game_fields.is_waited_on(game, seat, view),
            "color": colour if own else NEUTRAL_COLOURS[number],
            "roundsWon": game_fields.round_tally(seat, view)[0],
        }
        row |= {name + letter: value for name, value in side.items()}
    return row
