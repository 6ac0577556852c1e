"""A player's games, and the open ones."""

from datetime import timedelta

from django.db.models import prefetch_related_objects
from django.utils import timezone

from accounts.models import Player
from api.responder import scope, stand_ins
from api.responder.arguments import Arguments, Number
from api.responder.wire import NEUTRAL_COLOURS, OWN_COLOUR, RIVAL_COLOUR, Caller, Json, Reply
from games.home import lists
from games.models import Game, Seat
from games.models.games import GameQuerySet, with_players
from games.models.statements import Blank, Reading

MOST_GAMES = 1000  # in one list

_COLUMNS = (
    *("gameId", "gameDescription", "opponentId", "opponentName", "isOpponentOnVacation"),
    *("myButtonName", "opponentButtonName", "nWins", "nDraws", "nLosses", "nTargetWins"),
    *("isAwaitingAction", "gameState", "status", "inactivity", "inactivityRaw"),
    *("playerColor", "opponentColor"),
)
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60}


class Skipping(Arguments, frozen=True):
    current_game_id: Number | None = None


def new_games(caller: Caller, asked: Arguments) -> Reply:
    games = _read(_own(caller.player, Game.Status.FORMING).order_by("changed_at"))
    return _in_columns([game for game in games if not scope.is_open(game)], caller.player)


def active_games(caller: Caller, asked: Arguments) -> Reply:
    _set_skipped(caller, [])
    games = _active.all(player=caller.player.pk)
    prefetch_related_objects(games, with_players("seats"))
    return _in_columns(games, caller.player)


@Reading  # every bot asks, over and over
def _active() -> GameQuerySet:
    games = _own(Blank("player"), Game.Status.PLAYING).order_by("changed_at")
    return games.select_related("annex")[:MOST_GAMES]


def completed_games(caller: Caller, asked: Arguments) -> Reply:
    return _undismissed(caller.player, Game.Status.FINISHED)


def cancelled_games(caller: Caller, asked: Arguments) -> Reply:
    return _undismissed(caller.player, *scope.CALLED_OFF)


def open_games(caller: Caller, asked: Arguments) -> Reply:
    player = caller.player
    games = scope.expressible(lists.open_games(player) | Game.objects.open().filter(host=player))
    rows = [_offer(game, player) for game in _read(games.order_by("-pk").select_related("host"))]
    return Reply({"games": rows}, "Here are the open games.")


def count_pending(caller: Caller, asked: Arguments) -> Reply:
    return Reply({"count": _pending(caller.player).count()}, "So many games await you.")


def next_pending(caller: Caller, asked: Skipping) -> Reply:
    assert caller.login
    pending = list(_pending(caller.player).order_by("changed_at").values_list("pk", flat=True))
    skipped = caller.login.skipped
    if asked.current_game_id is not None and asked.current_game_id not in skipped:
        skipped = [*skipped, asked.current_game_id][-MOST_GAMES:]
        _set_skipped(caller, skipped)
    found = next((pk for pk in pending if pk not in skipped), None)
    return Reply({"gameId": found}, "This game awaits you." if found else "No game awaits you.")


def _set_skipped(caller: Caller, games: list[int]) -> None:
    assert caller.login
    if games != caller.login.skipped:
        caller.login.skipped = games
        caller.login.save(update_fields=["skipped"])


def _own(player: Player | Blank, *statuses: Game.Status) -> GameQuerySet:
    seats = Seat.objects.filter(player=player, dismissal=None)
    return scope.expressible(Game.objects.filter(pk__in=seats.values("game"), status__in=statuses))


def _pending(player: Player) -> GameQuerySet:
    seats = Seat.objects.filter(player=player, awaited_since__isnull=False)
    return scope.expressible(Game.objects.filter(pk__in=seats.values("game")))


def _read(games: GameQuerySet) -> list[Game]:
    return list(games.select_related("annex").with_seats()[:MOST_GAMES])


def _undismissed(player: Player, *statuses: Game.Status) -> Reply:
    """The latest, less any that never had an opponent."""
    latest = _read(_own(player, *statuses).exclude(seats__player=None).order_by("-changed_at"))
    return _in_columns(latest[::-1], player)


def _in_columns(games: list[Game], player: Player) -> Reply:
    rows = [_row(game, scope.own_seat(game, player)) for game in games]
    columns = {f"{name}Array": [row[name] for row in rows] for name in _COLUMNS}
    return Reply(columns, "Here are the games.")


def _row(game: Game, own: Seat) -> Json:
    rival, view = game.all_seats[1 - own.number], game.view_for([own])
    idle = max(timezone.now() - game.changed_at, timedelta()) // timedelta(seconds=1)
    won, lost, drawn = scope.rounds_of(own, view)
    return {
        "gameId": game.pk,
        "gameDescription": scope.description_of(game),
        "opponentId": rival.player_id,
        "opponentName": rival.name,
        "isOpponentOnVacation": bool(rival.player and rival.player.is_on_vacation),
        "myButtonName": scope.button_name(own) or stand_ins.UNCHOSEN.name,
        "opponentButtonName": scope.button_name(rival) or stand_ins.UNCHOSEN.name,
        "nWins": won,
        "nDraws": drawn,
        "nLosses": lost,
        "nTargetWins": game.rules.wins_needed[own.number],
        "isAwaitingAction": int(own.is_awaited),
        "gameState": scope.state_of(game, view),
        "status": scope.status_of(game),
        "inactivity": _in_words(idle),
        "inactivityRaw": idle,
        "playerColor": OWN_COLOUR,
        "opponentColor": RIVAL_COLOUR,
    }


def _in_words(idle: int) -> str:
    unit, length = next((each for each in _UNITS.items() if idle >= each[1]), ("second", 1))
    count = idle // length
    return f"{count} {unit}{'s' * (count != 1)}"


def _offer(game: Game, viewer: Player) -> Json:
    taken, free = sorted(game.all_seats, key=lambda seat: seat.is_open)
    challenger = taken.player or game.host
    return {
        "gameId": game.pk,
        "challengerId": challenger.pk,
        "challengerName": challenger.username,
        "isChallengerOnVacation": challenger.is_on_vacation,
        "challengerButton": scope.button_name(taken),
        "challengerColor": OWN_COLOUR if challenger == viewer else NEUTRAL_COLOURS[1],
        "victimButton": scope.button_name(free) or None,
        "targetWins": game.rules.wins_needed[free.number],
        "description": scope.description_of(game),
    }
