"""Send, edit and mark chat messages. Each function is one transaction, or raises `Refused`."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max

from accounts.models import Player
from accounts.safety.block_queries import blocked_either_way
from games import rate_limits
from games.chat.participants import participant_ids, team_mate_ids, team_of
from games.chat.visibility import unread_messages
from games.errors import NotYourSeat, Refused, TooOften
from games.models import Chatter, Game, Message
from games.models.chat import MAX_MESSAGE_LENGTH, microseconds
from games.play.broadcast import announce_chat, announce_stamps, player_group
from games.player_text import check_not_muted, check_text, tidy_lines
from infra.rate_limits import MINUTE, RateLimit

MAX_MESSAGES_PER_MINUTE = 20


@transaction.atomic
def send_message(
    game_id: int, author: Player, text: str, *, to_team: bool = False, after: int = 0
) -> Message:
    """Save a message to everyone in the game, or to the author's team, and return it.

    `after` is the number of the last message that the author had seen. If they have sent the same
    text since then, this is a double click, and the first message is returned.
    """
    if author.is_guest:
        raise NotYourSeat("Sign up to chat.")
    text = _clean_text(text)
    game = Game.objects.locked(game_id)
    _check_participant(game, author)
    audience = team_mate_ids(game, author) if to_team else participant_ids(game)
    if not audience:
        raise Refused("You have no team-mate in this game.")
    team = team_of(game, author) if to_team else None
    if said := game.messages.filter(author=author, text=text, team=team, number__gt=after).first():
        return said
    check_not_muted(author)
    _check_rate_limit(author)

    last = game.messages.aggregate(last=Max("number", default=0))["last"]
    message = game.messages.create(
        number=max(microseconds(), last + 1),  # even if this server's clock is behind another's
        author=author,
        text=text,
        team=team,
        is_greeting=audience == {author.pk},
        is_public=not to_team and _is_open_to_spectators(game),
    )
    hearers = audience - set(blocked_either_way(author).values_list("pk", flat=True))
    message.hearers.add(*hearers)
    _refresh_unread_counts(hearers - {author.pk})
    mark_read(game, author, min(after, last))
    announce_chat(game)
    return message


def edit_message(game: Game, message: Message, text: str) -> None:
    """Change the last message of a locked game, or delete it if the text is blank.

    It gets a new number, which makes it unread again and has open pages fetch it.
    """
    rate_limits.spend(message.author_id, {rate_limits.MESSAGE_EDITS: 1})
    if text.strip():
        check_not_muted(message.author)
        message.text, message.number = _clean_text(text), max(microseconds(), message.number + 1)
        message.save(update_fields=["text", "number"])
        _refresh_unread_counts(_players_yet_to_read(game, message))
    else:
        _refresh_unread_counts(_players_yet_to_read(game, message))
        message.delete()
    announce_chat(game)


@transaction.atomic
def allow_spectators(game_id: int, player: Player, allows: bool) -> None:
    """Record whether a player lets spectators read the chat.

    Opening the chat shows nothing that was said before, and closing it hides everything again.
    """
    game = Game.objects.locked(game_id)
    _check_participant(game, player)
    if game.is_private:
        raise Refused("A private game has no spectators.")
    chatter, _ = Chatter.objects.get_or_create(game=game, player=player)
    if chatter.allows_spectators == allows:
        return  # a second click
    chatter.allows_spectators = allows
    chatter.save(update_fields=["allows_spectators"])
    if not allows:
        game.messages.filter(is_public=True).update(is_public=False)
    announce_chat(game)


@transaction.atomic
def mark_read(game: Game, player: Player, number: int) -> None:
    """Record that the player has read up to this message. The mark never moves back."""
    _check_participant(game, player)
    chatter, _ = Chatter.objects.get_or_create(game=game, player=player)
    if Chatter.objects.filter(pk=chatter.pk, last_read__lt=number).update(last_read=number):
        _refresh_unread_counts([player.pk])


def _players_yet_to_read(game: Game, message: Message) -> list[int]:
    waiting = unread_messages([game.pk], participant_ids(game))
    return [player for (_, player), messages in waiting.items() if message in messages]


def _refresh_unread_counts(players: Iterable[int]) -> None:
    """Refresh these players' home pages only: others would learn that a team is talking."""
    announce_stamps(dict.fromkeys(map(player_group, players)))


def _clean_text(text: str) -> str:
    """Return the text trimmed, with each line break as one character, or raise `Refused`."""
    text = tidy_lines(text)
    if not text:
        raise Refused("Type a message first.")
    check_text(text, MAX_MESSAGE_LENGTH, "A message")
    return text


def _check_participant(game: Game, player: Player) -> None:
    """Raise `NotYourSeat` unless the player is active and may use this game's chat."""
    if not player.is_active:
        raise NotYourSeat("This account is suspended.")
    if player.pk not in participant_ids(game):
        raise NotYourSeat("Only the players of this game can use its chat.")


def _check_rate_limit(author: Player) -> None:
    """Raise `TooOften` if the author has sent too many messages in the last minute."""
    if RateLimit(MAX_MESSAGES_PER_MINUTE, MINUTE).wait_for_rows(author.messages.all(), "sent_at"):
        raise TooOften(
            f"You can send {MAX_MESSAGES_PER_MINUTE} messages a minute. Wait a moment.", wait=60
        )


def _is_open_to_spectators(game: Game) -> bool:
    """Return True if every participant lets spectators read the chat."""
    allowing = game.chatters.filter(allows_spectators=True).values_list("player", flat=True)
    return participant_ids(game) <= set(allowing)
