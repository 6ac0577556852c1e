"""Move a guest's games to the account that they sign in to, or delete those of a cleared guest."""

from django.db.models import Exists, OuterRef

from accounts.models import Player
from accounts.safety.block_queries import is_blocked_either_way
from games import series
from games.chat.participants import participant_ids
from games.models import Game, Message, Seat
from games.notes import move_notes
from games.play.broadcast import announce


def move_to_account(guest: Player, player: Player, **_: object) -> None:
    """Give the player the guest's seats.

    A game stays the guest's if the player is in it already, or has a block with somebody in it.
    """
    for pk in Game.objects.including(guest).order_by("pk").values_list("pk", flat=True):
        game = Game.objects.locked(pk)
        if game.includes(player) or is_blocked_either_way(player, participant_ids(game)):
            continue
        if game.host_id == guest.pk:  # the player may have a game with the same request key
            Game.objects.filter(pk=pk).update(host=player, request_key=f"from-guest-{pk}")
        game.seats.filter(player=guest).update(player=player)
        _move_chat(game, guest, player)
        move_notes(game, guest, player)
        series.replace_player(game, guest, player)
        announce(Game.objects.with_seats().get(pk=pk), in_lobby=False)


def _move_chat(game: Game, guest: Player, player: Player) -> None:
    """Let the player read what was said to the guest, from where the guest had read to."""
    heard = Message.objects.filter(game=game, hearers=guest).values_list("pk", flat=True)
    player.messages_heard.add(*heard)
    if not game.chatters.filter(player=player):  # they may have left a seat before the game began
        game.chatters.filter(player=guest).update(player=player)


def delete_solo_games(player: Player, **_: object) -> None:
    """Delete a cleared guest's games with the computer. Those with a person in them stay."""
    if player.is_guest:
        people = Seat.objects.filter(game=OuterRef("pk"), player__level="").exclude(player=player)
        Game.objects.filter(~Exists(people), host=player).delete()
