"""The calls that list a player's games, the open games, and the games that await a move."""

from datetime import timedelta

from django.db.models import prefetch_related_objects
from django.utils import timezone

from accounts.models import Player
from api.responder import game_fields, game_lookup, placeholder_buttons
from api.responder.arguments import Arguments, Number
from api.responder.caller_and_reply import (
    NEUTRAL_COLOURS,
    OPPONENT_COLOUR,
    OWN_COLOUR,
    Caller,
    Json,
    Reply,
)
from games.models import Game, Seat
from games.models.games import GameQuerySet, prefetch_seats
from games.web.home import game_lists
from infra.prepared import Param, PreparedQuery

MAX_GAMES = 1000  # in one list

_COLUMNS = (
    *("gameId", "gameDescription", "opponentId", "opponentName", "isOpponentOnVacation"),
    *("myButtonName", "opponentButtonName", "nWins", "nDraws", "nLosses", "nTargetWins"),
    *("isAwaitingAction", "gameState", "status", "inactivity", "inactivityRaw"),
    *("playerColor", "opponentColor"),
)
_UNIT_SECONDS = {"day": 86_400, "hour": 3600, "minute": 60}


class NextPendingArguments(Arguments, frozen=True):
    current_game_id: Number | None = None


def new_games(caller: Caller, args: Arguments) -> Reply:
    """Handle loadNewGames: list the caller's challenges that await an answer."""
    games = _fetch(_own_games(caller.player, Game.Status.FORMING).order_by("changed_at"))
    return _columns_reply([game for game in games if not game_fields.is_open(game)], caller.player)


def active_games(caller: Caller, args: Arguments) -> Reply:
    """Handle loadActiveGames: list the caller's games in play, and forget which were skipped."""
    _set_skipped(caller, [])
    games = _active_games_query.all(player=caller.player.pk)
    prefetch_related_objects(games, prefetch_seats("seats"))
    return _columns_reply(games, caller.player)


@PreparedQuery  # prepared, because every bot polls this
def _active_games_query() -> GameQuerySet:
    games = _own_games(Param("player"), Game.Status.PLAYING).order_by("changed_at")
    return games.select_related("protocol_data")[:MAX_GAMES]


def completed_games(caller: Caller, args: Arguments) -> Reply:
    """Handle loadCompletedGames: list the caller's finished games, except dismissed ones."""
    return _ended_games_reply(caller.player, Game.Status.FINISHED)


def cancelled_games(caller: Caller, args: Arguments) -> Reply:
    """Handle loadCancelledGames: list the caller's cancelled games, except dismissed ones."""
    return _ended_games_reply(caller.player, *game_fields.CANCELLED_STATUSES)


def open_games(caller: Caller, args: Arguments) -> Reply:
    """Handle loadOpenGames: list the games that the caller may join, and their own open ones."""
    player = caller.player
    games = game_lookup.only_supported(
        game_lists.open_games(player) | Game.objects.open().filter(host=player)
    )
    rows = [
        _open_game_row(game, player)
        for game in _fetch(games.order_by("-pk").select_related("host"))
    ]
    return Reply({"games": rows}, "Here are the open games.")


def count_pending(caller: Caller, args: Arguments) -> Reply:
    """Handle countPendingGames: count the games that await the caller."""
    return Reply({"count": _pending_games(caller.player).count()}, "So many games await you.")


def next_pending(caller: Caller, args: NextPendingArguments) -> Reply:
    """Handle loadNextPendingGame: skip the current game, and name the next that awaits them."""
    assert caller.login
    pending = list(
        _pending_games(caller.player).order_by("changed_at").values_list("pk", flat=True)
    )
    skipped = caller.login.skipped
    if args.current_game_id is not None and args.current_game_id not in skipped:
        skipped = [*skipped, args.current_game_id][-MAX_GAMES:]
        _set_skipped(caller, skipped)
    found = next((pk for pk in pending if pk not in skipped), None)
    return Reply({"gameId": found}, "This game awaits you." if found else "No game awaits you.")


def _set_skipped(caller: Caller, games: list[int]) -> None:
    """Save on the caller's login the games that loadNextPendingGame should pass over."""
    assert caller.login
    if games != caller.login.skipped:
        caller.login.skipped = games
        caller.login.save(update_fields=["skipped"])


def _own_games(player: Player | Param, *statuses: Game.Status) -> GameQuerySet:
    """Return the player's supported games with these statuses, except dismissed ones."""
    seats = Seat.objects.filter(player=player, dismissal=None)
    return game_lookup.only_supported(
        Game.objects.filter(pk__in=seats.values("game"), status__in=statuses)
    )


def _pending_games(player: Player) -> GameQuerySet:
    """Return the supported games in which the player must move or answer."""
    seats = Seat.objects.filter(player=player, awaited_since__isnull=False)
    return game_lookup.only_supported(Game.objects.filter(pk__in=seats.values("game")))


def _fetch(games: GameQuerySet) -> list[Game]:
    """Load up to `MAX_GAMES` of the games, with their seats and protocol data."""
    return list(games.select_related("protocol_data").with_seats()[:MAX_GAMES])


def _ended_games_reply(player: Player, *statuses: Game.Status) -> Reply:
    """List the player's latest undismissed games, except any that never had an opponent."""
    latest = _fetch(
        _own_games(player, *statuses).exclude(seats__player=None).order_by("-changed_at")
    )
    return _columns_reply(latest[::-1], player)


def _columns_reply(games: list[Game], player: Player) -> Reply:
    """Return the games in the protocol's layout: one array for each column."""
    rows = [_row(game, player) for game in games]
    columns = {f"{name}Array": [row[name] for row in rows] for name in _COLUMNS}
    return Reply(columns, "Here are the games.")


def _row(game: Game, player: Player) -> Json:
    """Return one game's values for a list of games, as seen from the player's seat."""
    own = game_lookup.own_seat(game, player)
    opponent, view = game.all_seats[1 - own.number], game.view_for([own])
    idle = max(timezone.now() - game.changed_at, timedelta()) // timedelta(seconds=1)
    won, lost, drawn = game_fields.round_tally(own, view)
    return {
        "gameId": game.pk,
        "gameDescription": game_fields.description_of(game, player),
        "opponentId": opponent.player_id,
        "opponentName": opponent.name,
        "isOpponentOnVacation": bool(opponent.player and opponent.player.is_on_vacation),
        "myButtonName": game_fields.button_name(own) or placeholder_buttons.UNCHOSEN.name,
        "opponentButtonName": game_fields.button_name(opponent)
        or placeholder_buttons.UNCHOSEN.name,
        "nWins": won,
        "nDraws": drawn,
        "nLosses": lost,
        "nTargetWins": game.rules.wins_needed[own.number],
        "isAwaitingAction": int(own.is_awaited),
        "gameState": game_fields.state_of(game, view),
        "status": game_fields.status_of(game),
        "inactivity": _format_duration(idle),
        "inactivityRaw": idle,
        "playerColor": OWN_COLOUR,
        "opponentColor": OPPONENT_COLOUR,
    }


def _format_duration(idle: int) -> str:
    unit, length = next((each for each in _UNIT_SECONDS.items() if idle >= each[1]), ("second", 1))
    count = idle // length
    return f"{count} {unit}{'s' * (count != 1)}"


def _open_game_row(game: Game, viewer: Player) -> Json:
    taken, free = sorted(game.all_seats, key=lambda seat: seat.is_open)
    challenger = taken.player or game.host
    return {
        "gameId": game.pk,
        "challengerId": challenger.pk,
        "challengerName": challenger.username,
        "isChallengerOnVacation": challenger.is_on_vacation,
        "challengerButton": game_fields.button_name(taken),
        "challengerColor": OWN_COLOUR if challenger == viewer else NEUTRAL_COLOURS[1],
        "victimButton": game_fields.button_name(free) or None,
        "targetWins": game.rules.wins_needed[free.number],
        "description": game_fields.description_of(game, viewer),
    }
