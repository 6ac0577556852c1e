"""End or leave games when a player blocks another, or their account is closed.

It uses only actions that the player could have taken, so others cannot tell the cause.
"""

from collections.abc import Iterator

from django.db.models import QuerySet

from accounts.models import Player
from buttonmen import Resign
from games.models import Game
from games.play.moves import make_move
from games.setup.actions import decline, invite, withdraw


def end_shared_challenges(player: Player, blocked: Player, **_: object) -> None:
    """Separate the two players in every game that has not started."""
    shared = Game.objects.including(player).including(blocked)
    for game in _each_locked(shared, Game.Status.FORMING):
        theirs = game.seats_of(blocked)
        only_invited = not game.is_for_two and not any(seat.taken for seat in theirs)
        if game.host_id == player.pk and only_invited:
            for seat in theirs:
                invite(game.pk, player, seat.number, None)
        else:
            _withdraw_or_decline(game, player)


def leave_every_game(player: Player, is_for_good: bool, **_: object) -> None:
    """Withdraw, decline or resign each of the player's unfinished games.

    A player who is suspended for a time resigns none. Their clocks run as if they were away.
    """
    statuses = Game.UNDER_WAY if is_for_good else [Game.Status.FORMING]
    for game in _each_locked(Game.objects.including(player), *statuses):
        if game.status == Game.Status.FORMING:
            _withdraw_or_decline(game, player)
        else:
            _resign(game, player)


def _each_locked(games: QuerySet[Game], *statuses: Game.Status) -> Iterator[Game]:
    """Lock and yield each of the games that still has one of these statuses."""
    for pk in games.filter(status__in=statuses).order_by("pk").values_list("pk", flat=True):
        game = Game.objects.locked(pk)
        if game.status in statuses:  # it may have started or ended since the list was read
            yield game


def _withdraw_or_decline(game: Game, player: Player) -> None:
    if game.host_id == player.pk:
        withdraw(game.pk, player)
    elif game.seats_of(player):
        decline(game.pk, player)


def _resign(game: Game, player: Player) -> None:
    """Resign every seat that the player still holds in the game."""
    for seat in game.seats_of(player):
        position = game.view_for([])
        if position and not game.is_over and not position.seats[seat.number].left:
            game = make_move(game.pk, player, seat.number, game.version, Resign())
