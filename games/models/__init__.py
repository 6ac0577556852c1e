from games.models.buttons import Button, ButtonCopy, ButtonSet, Delivery, Illustration
from games.models.games import Game, Move, Seat

__all__ = ["Button", "ButtonCopy", "ButtonSet", "Delivery", "Game", "Illustration", "Move", "Seat"]
