"""A notice in one line of plain text. It reads only the game and its loaded seats."""

from buttonmen.words import who
from games.models import Game, Seat
from notifications.models import Notice

_RESULTS = {
    Seat.Result.WON: "You won against {rivals}",
    Seat.Result.LOST: "You lost to {rivals}",
    Seat.Result.DRAWN: "You drew with {rivals}",
}


def headline(kind: Notice.Kind, game: Game, seat: Seat) -> str:
    rivals = _rivals(game, seat)
    match kind:
        case Notice.Kind.CHALLENGE if seat.player_id == game.host_id:
            return f"Your game against {rivals} is waiting for you to sit down"
        case Notice.Kind.CHALLENGE if game.rematch_of_id:
            return f"{_host(game)} offers you a rematch"
        case Notice.Kind.CHALLENGE:
            asks = "challenges you" if game.is_for_two else "invites you to a game"
            return f"{_host(game)} {asks}"
        case Notice.Kind.START:
            return f"Your game against {rivals} has started"
        case Notice.Kind.TOURNAMENT:
            return f"{game.occasion} has begun: you play {rivals}"
        case Notice.Kind.TURN:
            return f"Your turn against {rivals}"
        case Notice.Kind.DEADLINE:
            return f"Your time against {rivals} is running out"
        case Notice.Kind.END if game.ending == Game.Ending.DECLINED:
            return f"{rivals} declined your challenge"
        case Notice.Kind.END if game.ending == Game.Ending.WITHDRAWN:
            how = "withdrew from" if game.is_for_two else "cancelled"
            return f"{_host(game)} {how} your game of {game.format.title}"
        case Notice.Kind.END if seat.result:
            return _RESULTS[Seat.Result(seat.result)].format(rivals=rivals)
        case Notice.Kind.END:
            how = "was aborted" if game.status == Game.Status.ABORTED else "is over"
            return f"Your game against {rivals} {how}"


def _host(game: Game) -> str:
    seated = (each.name for each in game.all_seats if each.player_id == game.host_id)
    return next(seated, None) or game.host.username


def _rivals(game: Game, seat: Seat) -> str:
    rivals = (each for each in game.all_seats if each.team not in (None, seat.team))
    names = dict.fromkeys(each.name for each in rivals)
    return who(names) if names else ""
