from games.models.buttons import Button, ButtonCopy, ButtonSet
from games.models.games import Game, Move, Seat

__all__ = ["Button", "ButtonCopy", "ButtonSet", "Game", "Move", "Seat"]
