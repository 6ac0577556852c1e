"""Creating a game and filling its seats. Each function does all of its job, or raises `Refused`."""

from games.lobby.actions.cancelling import decline, withdraw
from games.lobby.actions.creating import Place, Rematch, create_game
from games.lobby.actions.rematches import rematch
from games.lobby.actions.seats import fill_with_computers, hold_seat, invite, leave, take_seat

__all__ = [
    "Place",
    "Rematch",
    "create_game",
    "decline",
    "fill_with_computers",
    "hold_seat",
    "invite",
    "leave",
    "rematch",
    "take_seat",
    "withdraw",
]
