"""Decline or withdraw a game before it starts."""

from django.db import transaction

from accounts.models import Player
from games.errors import NotYourSeat
from games.models import Game
from games.setup.actions.seats import leave
from games.setup.start_and_cancel import cancel


@transaction.atomic
def decline(game_id: int, player: Player) -> Game:
    """Turn down an invitation. That cancels a game for two, and reopens seats in a larger one."""
    game = Game.objects.locked(game_id)
    if not game.is_for_two:
        return leave(game_id, player)
    if player.pk == game.host_id or not game.seats_of(player):
        raise NotYourSeat("Only the player who was challenged can decline.")
    return cancel(game, Game.Ending.DECLINED, player)


@transaction.atomic
def withdraw(game_id: int, player: Player) -> Game:
    """Cancel a game that has not started. Only its host may."""
    game = Game.objects.locked(game_id)
    if player.pk != game.host_id:
        raise NotYourSeat("Only the player who created this game can withdraw it.")
    return cancel(game, Game.Ending.WITHDRAWN, player)
