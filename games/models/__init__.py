from games.models.advice import Advice
from games.models.buttons import Button, ButtonCopy, ButtonSet, Delivery, Illustration
from games.models.chat import Chatter, Message
from games.models.games import Game
from games.models.heartbeats import Pulse
from games.models.moves import Move
from games.models.rate_limits import Tab
from games.models.seats import Seat

__all__ = [
    "Advice",
    "Button",
    "ButtonCopy",
    "ButtonSet",
    "Chatter",
    "Delivery",
    "Game",
    "Illustration",
    "Message",
    "Move",
    "Pulse",
    "Seat",
    "Tab",
]
