"""The models of games, seats, moves, chat and buttons."""

from games.models.advice import Advice
from games.models.buttons import Button, ButtonCopy, ButtonSet, Delivery, Illustration
from games.models.chat import Chatter, Message
from games.models.games import Game
from games.models.heartbeats import Heartbeat
from games.models.moves import Move
from games.models.notes import Notes
from games.models.rate_limits import TokenBuckets
from games.models.seats import Seat
from games.models.uploads import ArtItem, Upload, UploadPart

__all__ = [
    "Advice",
    "ArtItem",
    "Button",
    "ButtonCopy",
    "ButtonSet",
    "Chatter",
    "Delivery",
    "Game",
    "Heartbeat",
    "Illustration",
    "Message",
    "Move",
    "Notes",
    "Seat",
    "TokenBuckets",
    "Upload",
    "UploadPart",
]
