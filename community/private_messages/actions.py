"""Sending, reading and hiding private messages. Each holds the lock on its players' rows."""

from hashlib import sha256

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from community.models.private_messages import MAX_MESSAGE_LENGTH, Conversation, PrivateMessage
from community.player_markup import plain_text
from community.private_messages import queries, totals
from community.writing_limits import check_may_write
from games.errors import Refused
from games.player_text import check_text, tidy_lines
from notifications import community_notices
from notifications.models import Notice


@transaction.atomic
def send(author: Player, recipient: Player, text: str, token: str = "") -> PrivateMessage:
    """Send a message, or raise `Refused`. A repeat with the same token returns the first."""
    text = tidy_lines(text)
    check_text(text, MAX_MESSAGE_LENGTH, "A message")
    if not text:
        raise Refused("Write something first.")
    locked = totals.lock_both(author.pk, recipient.pk)
    author, recipient = locked[author.pk], locked[recipient.pk]
    key = token and sha256(repr((token, recipient.pk, text)).encode()).hexdigest()
    if key and (earlier := author.sent_messages.filter(request_key=key).first()):
        return earlier
    if reason := queries.why_not_to(recipient, author):
        raise Refused(reason)
    check_may_write(author, "message", text)
    message = author.sent_messages.create(recipient=recipient, text=text, request_key=key)
    totals.list_for_both(message)
    totals.recount(totals.between(author.pk, recipient.pk), [recipient.pk])
    headline, topic = f"{author} sent you a message", queries.conversation_url(author.pk)
    community_notices.post(
        Notice.Kind.MESSAGE,
        [recipient],
        headline,
        plain_text(text),
        f"{topic}#new",
        topic=topic,
        author=author,
    )
    return message


@transaction.atomic
def mark_read(player: Player, other: Player, *, first: int = 0, last: int | None = None) -> None:
    """Mark the other's messages as read: all, or those with ids from `first` to `last`.

    Their notice is marked too, unless a later message is still unread.
    """
    totals.lock_players([player.pk])
    unread = player.received_messages.filter(author=other, is_read=False, pk__gte=first)
    (unread if last is None else unread.filter(pk__lte=last)).update(is_read=True)
    totals.recount(Conversation.objects.filter(player=player, other=other), [player.pk])
    if not unread.filter(is_hidden=False).exists():
        community_notices.mark_read(player, queries.conversation_url(other.pk))
    player.refresh_from_db(fields=["unread_messages"])


@transaction.atomic
def remove_from_list(player: Player, other: Player, seen: int) -> bool:
    """Take a conversation off the player's list until its next message.

    Return False, and leave it, if there is an unread message later than the one that they saw.
    """
    totals.lock_players([player.pk])
    if queries.sent(other, player).filter(pk__gt=seen, is_read=False).exists():
        return False
    mark_read(player, other)
    player.conversations.filter(other=other).delete()
    return True


@transaction.atomic
def set_hidden(message: PrivateMessage, is_hidden: bool) -> None:
    """Hide a message from both its players, or show it again."""
    author_id, recipient_id = message.author_id, message.recipient_id
    recipient = totals.lock_players([author_id, recipient_id])[recipient_id]
    message.is_hidden = is_hidden
    if not PrivateMessage.objects.filter(pk=message.pk).update(is_hidden=is_hidden):
        return  # its author has deleted their account
    if is_hidden:
        community_notices.erase(queries.conversation_url(author_id), player=recipient)
    elif not recipient.is_deleted:
        totals.list_for_both(message)
    totals.recount(totals.between(author_id, recipient_id), [recipient_id])


@transaction.atomic
def hide_all_by(player: Player) -> int:
    """Hide every message that the player has sent, and return how many were not yet hidden."""
    totals.lock_players([player.pk])  # they send no more, so the readers are now known
    with_them = Conversation.objects.filter(other=player)
    readers = totals.lock_players(
        list(with_them.filter(unread__gt=0).values_list("player", flat=True))
    )
    count = player.sent_messages.filter(is_hidden=False).update(is_hidden=True)
    totals.recount(Conversation.objects.filter(Q(player=player) | Q(other=player)), list(readers))
    community_notices.erase_by(player, [Notice.Kind.MESSAGE])
    return count
