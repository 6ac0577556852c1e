"""Create a game and fill its seats. Each function does all of its job, or raises `Refused`."""

from games.setup.actions.cancelling import decline, withdraw
from games.setup.actions.creating import Character, Rematch, SeatRequest, create_game
from games.setup.actions.rematches import rematch
from games.setup.actions.seats import fill_with_computers, hold_seat, invite, leave, take_seat

__all__ = [
    "Character",
    "Rematch",
    "SeatRequest",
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
