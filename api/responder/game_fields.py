"""A game's status, state, timestamp, button names and round tally, as the protocol gives them."""

from accounts.models import Player
from api.responder import placeholder_buttons
from api.responder.buttons import protocol_name
from api.responder.models import ProtocolGameData
from buttonmen import Phase, Position
from games.models import Game, Seat

_STATES = {
    Phase.AUXILIARY: "CHOOSE_AUXILIARY_DICE",
    Phase.RESERVE: "CHOOSE_RESERVE_DICE",
    Phase.CHOOSE: "SPECIFY_DICE",
    Phase.INITIATIVE: "REACT_TO_INITIATIVE",
    Phase.ATTACK: "START_TURN",
    Phase.OVER: "END_GAME",
}
CANCELLED_STATUSES = (Game.Status.CANCELLED, Game.Status.ABORTED)


def is_open(game: Game) -> bool:
    """Return True if the game lacks a player, or has one who joined without a button.

    Such a player was never challenged, so the game awaits no answer.
    """
    seats = game.all_seats
    return game.status == Game.Status.FORMING and not any(seat.is_awaited for seat in seats)


def status_of(game: Game) -> str:
    """Return the protocol's `status` for the game, such as "ACTIVE"."""
    if game.status == Game.Status.FORMING:
        return "OPEN" if is_open(game) else "NEW"
    if game.status in CANCELLED_STATUSES:
        return "CANCELLED"
    return "COMPLETE" if game.is_over else "ACTIVE"


def state_of(game: Game, view: Position | None) -> str:
    """Return the protocol's `gameState` for the game, such as "START_TURN"."""
    if game.status in CANCELLED_STATUSES:
        return "CANCELLED"
    if view is None:
        return "START_GAME" if is_open(game) else "CHOOSE_JOIN_GAME"
    return "ADJUST_FIRE_DICE" if ProtocolGameData.of(game).declared_attack else _STATES[view.phase]


def is_waited_on(game: Game, seat: Seat, view: Position | None) -> bool:
    """Return True if the seat must act, going by the view, which hides Auxiliary answers."""
    if game.is_over:
        return False
    return seat.number in view.to_act if view else not seat.taken


def timestamp_of(game: Game) -> int:
    """Return the protocol's `timestamp` for the game, which a move must send back.

    It is the time of the last change, plus a second for each version so that none repeats.
    """
    offset = ProtocolGameData.of(game).timestamp_offset
    return int(game.changed_at.timestamp()) + game.version + offset


def current_timestamps(game: Game, seat: Seat) -> range:
    """Return the timestamps that an awaited seat may move with: any since its turn began.

    There can be several, because an outage raises the version without changing the position.
    """
    assert seat.awaited_since is not None
    latest = timestamp_of(game)
    return range(latest - (game.version - seat.awaited_since), latest + 1)


def button_name(seat: Seat) -> str:
    """Return a name that loadButtonData lists, or "" if the button is yet to be chosen."""
    if seat.button:
        return protocol_name(seat.button)
    if seat.secret_choice is not None:
        return placeholder_buttons.SECRET.name
    return placeholder_buttons.RANDOM.name if seat.draws_button else ""


def description_of(game: Game, viewer: Player) -> str:
    return ("" if game.hides_description_from(viewer) else game.description) or game.occasion


def round_tally(seat: Seat, view: Position | None) -> tuple[int, int, int]:
    """Return how many rounds the seat has won, lost and drawn."""
    if view is None:
        return 0, 0, 0
    wins = list(view.wins)
    # Clients know a winner only by their rounds, even one who won by resignation or on time.
    if seat.result in (Seat.Result.WON, Seat.Result.LOST):
        winner = seat.number if seat.result == Seat.Result.WON else 1 - seat.number
        wins[winner] = view.rules.wins_needed[winner]
    return wins[seat.number], wins[1 - seat.number], view.draws
