"""The submitChat and setChatVisibility calls.

The protocol allows one message while you wait for your opponent, editable until the next move.
"""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from api.responder import game_lookup
from api.responder.arguments import Chat, Number
from api.responder.caller_and_reply import Caller, Reply, unix_time
from api.responder.models import ProtocolGameData
from api.responder.move_checks_and_setup_calls import GameArguments
from games.chat import actions
from games.chat.visibility import readable_messages
from games.errors import Refused
from games.models import Game, Message
from games.models.chat import microseconds


class ChatArguments(GameArguments, frozen=True):
    chat: Chat
    edit: Number | None = None


class VisibilityArguments(GameArguments, frozen=True):
    private: bool


def is_editable(game: Game, last: Message, player: Player) -> bool:
    """Return True if the player may still edit `last`, the newest message that they can read."""
    is_own = (last.game_id, last.author_id) == (game.pk, player.pk)
    return is_own and not game.is_over and last.sent_at >= _last_move_began(game)


def _last_move_began(game: Game) -> datetime:
    """Return when the last move began.

    A Fire attack takes two calls, and its message comes with the first.
    """
    extra = ProtocolGameData.of(game)
    if extra.declared_at and extra.finished_in == game.version:
        return extra.declared_at
    return game.changed_at


@transaction.atomic
def submit(caller: Caller, args: ChatArguments) -> Reply:
    """Handle submitChat: send a message, or edit or delete the caller's last one."""
    player = caller.player
    game = game_lookup.lock_game(args.game, player)
    seat = game_lookup.own_seat(game, player)
    last = readable_messages(game, player).order_by("number").last()
    editable = last if last and is_editable(game, last, player) else None
    if args.edit is not None:
        if editable is None or unix_time(editable.sent_at) != args.edit:
            raise Refused("That message can no longer be changed.")
        actions.edit_message(game, editable, args.chat)
        return Reply(True, f"Your message is {'changed' if args.chat.strip() else 'deleted'}.")
    if game.is_over:
        raise Refused("This game is over.")
    # Anyone may chat while Auxiliary dice are offered, or a message would reveal a secret yes.
    if seat.is_awaited and not game.offers_auxiliary:
        raise Refused("It is your turn. Send your message after your move, or with submitTurn.")
    if editable:
        raise Refused("You have had your say until the next move, but you can edit it.")
    _send_message(game, player, args.chat)
    return Reply(True, "Your message is sent.")


@transaction.atomic
def set_visibility(caller: Caller, args: VisibilityArguments) -> Reply:
    """Handle setChatVisibility: set whether the caller lets spectators read the chat."""
    game = game_lookup.lock_game(args.game, caller.player)
    game_lookup.own_seat(game, caller.player)
    if not (game.is_private and args.private):
        actions.allow_spectators(game.pk, caller.player, not args.private)
    if args.private:
        return Reply(True, "The chat is closed to spectators.")
    return Reply(True, "Spectators can read what is said while both players allow it.")


def say_with_move(game: Game, player: Player, text: str) -> str:
    """Send the message that came with a move, and return any text to add to the reply.

    A refused message does not undo the move.
    """
    try:
        if text.strip():
            _send_message(game, player, text)
    except Refused as refusal:
        return f" Your message was not sent: {refusal}"
    return ""


def _send_message(game: Game, player: Player, text: str) -> None:
    # The protocol refuses repeats in its own way, so skip the check for a double click.
    actions.send_message(game.pk, player, text, after=microseconds())
