"""Who may look at a game. Every page and socket of one game starts here."""

from django.shortcuts import get_object_or_404

from games.models import Game
from games.requests import Request


def watched_game(request: Request, pk: int) -> Game:
    """The game with its seats. To an outsider, a private one is as if it did not exist."""
    return get_object_or_404(Game.objects.visible_to(request.user).with_seats(), pk=pk)
