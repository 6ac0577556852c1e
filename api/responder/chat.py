"""Chat by the protocol's rules: one message while you wait, which you may change until a move."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from api.responder import game_lookup
from api.responder.arguments import Chat, Number
from api.responder.caller_and_reply import Caller, Reply, unix_time
from api.responder.models import Annex
from api.responder.moves import GameArguments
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
    """`last` is the newest message that the player can read."""
    is_own = (last.game_id, last.author_id) == (game.pk, player.pk)
    return is_own and not game.is_over and last.sent_at >= _last_move_began(game)


def _last_move_began(game: Game) -> datetime:
    """A Fire attack takes two calls, and its message comes with the first."""
    annex = Annex.of(game)
    if annex.declared_at and annex.finished_in == game.version:
        return annex.declared_at
    return game.changed_at


@transaction.atomic
def submit(caller: Caller, asked: ChatArguments) -> Reply:
    player = caller.player
    game = game_lookup.lock_game(asked.game, player)
    seat = game_lookup.own_seat(game, player)
    last = readable_messages(game, player).order_by("number").last()
    editable = last if last and is_editable(game, last, player) else None
    if asked.edit is not None:
        if editable is None or unix_time(editable.sent_at) != asked.edit:
            raise Refused("That message can no longer be changed.")
        actions.edit_message(game, editable, asked.chat)
        return Reply(True, f"Your message is {'changed' if asked.chat.strip() else 'deleted'}.")
    if game.is_over:
        raise Refused("This game is over.")
    if seat.is_awaited and not game.offers_auxiliary:  # where a message would show a secret yes
        raise Refused("It is your turn. Send your message after your move, or with submitTurn.")
    if editable:
        raise Refused("You have had your say until the next move, but you can edit it.")
    _say(game, player, asked.chat)
    return Reply(True, "Your message is sent.")


@transaction.atomic
def set_visibility(caller: Caller, asked: VisibilityArguments) -> Reply:
    game = game_lookup.lock_game(asked.game, caller.player)
    game_lookup.own_seat(game, caller.player)
    if not (game.is_private and asked.private):
        actions.allow_spectators(game.pk, caller.player, not asked.private)
    if asked.private:
        return Reply(True, "The chat is closed to spectators.")
    return Reply(True, "Spectators can read what is said while both players allow it.")


def say_with_move(game: Game, player: Player, text: str) -> str:
    """A refused message does not cost the move. Gives what the reply must add, if anything."""
    try:
        if text.strip():
            _say(game, player, text)
    except Refused as refusal:
        return f" Your message was not sent: {refusal}"
    return ""


def _say(game: Game, player: Player, text: str) -> None:
    # The protocol refuses repeats in its own way, so the same words are never a second click.
    actions.send_message(game.pk, player, text, after=microseconds())
