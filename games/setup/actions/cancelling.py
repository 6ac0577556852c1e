"""Ending a game before it starts."""

from django.db import transaction

from accounts.models import Player
from games.errors import NotYourSeat
from games.models import Game
from games.setup.actions.seats import leave
from games.setup.lifecycle import cancel


@transaction.atomic
def decline(game_id: int, player: Player) -> Game:
    """That is the end of a game for two. A larger one goes on looking for players."""
    game = Game.objects.locked(game_id)
    if not game.is_for_two:
        return leave(game_id, player)
    if player.pk == game.host_id or not game.seats_of(player):
        raise NotYourSeat("Only the player who was challenged can decline.")
    return cancel(game, Game.Ending.DECLINED, player)


@transaction.atomic
def withdraw(game_id: int, player: Player) -> Game:
    game = Game.objects.locked(game_id)
    if player.pk != game.host_id:
        raise NotYourSeat("Only the player who created this game can withdraw it.")
    return cancel(game, Game.Ending.WITHDRAWN, player)
