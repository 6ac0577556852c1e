"""Reading private messages, and who may send them to whom."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Follow, Player
from accounts.safety.block_queries import is_blocked_either_way
from community.models.private_messages import Conversation, PrivateMessage

PAGE_SIZE = 30
MAY_ANSWER_FOR = timedelta(days=30)


class MessagePage(NamedTuple):
    messages: list[PrivateMessage]  # oldest first
    has_earlier: bool


def conversation_url(other_id: int) -> str:
    """Return the address of the viewer's conversation with a player. A new name leaves it alone."""
    return reverse("private_messages:conversation", args=[other_id])


def conversations_of(player: Player) -> QuerySet[Conversation]:
    """Return the player's conversations, the latest first."""
    return player.conversations.select_related("other", "latest").order_by("-latest_id")


def messages_of(player: Player) -> QuerySet[PrivateMessage]:
    """Return what the player has sent and received, less what is hidden."""
    return PrivateMessage.objects.filter(Q(author=player) | Q(recipient=player), is_hidden=False)


def sent(author: Player, recipient: Player) -> QuerySet[PrivateMessage]:
    """Return the messages from one player to another, less what is hidden."""
    return PrivateMessage.objects.filter(author=author, recipient=recipient, is_hidden=False)


def page_between(player: Player, other: Player, before: int | None) -> MessagePage:
    """Return the latest page of two players' messages, or the page before a message.

    Each direction has its own query, which reads only the end of an index.
    """
    found: list[PrivateMessage] = []
    for messages in (sent(player, other), sent(other, player)):
        earlier = messages.filter(pk__lt=before) if before else messages
        found += earlier.order_by("-pk")[: PAGE_SIZE + 1]
    found.sort(key=lambda message: message.pk)
    return MessagePage(found[-PAGE_SIZE:], len(found) > PAGE_SIZE)


def why_not_to(recipient: Player, author: Player) -> str:
    """Return why the author cannot write to the recipient, or "" if they can.

    A block by the recipient has the same words as their preference, so that it is not revealed.
    """
    if recipient == author:
        return "You cannot send a message to yourself."
    if recipient.is_computer:
        return "The computer does not read messages."
    if recipient.pk in author.blocked_ids:
        return f"You have blocked {recipient}. Unblock them to write."
    is_open = recipient.is_active and not recipient.is_guest and _wants(recipient, author)
    if not is_open or is_blocked_either_way(author, [recipient.pk]):
        return f"{recipient} is not taking messages."
    return ""


def _wants(recipient: Player, author: Player) -> bool:
    """Return True if the recipient's preference lets the author write, or they wrote lately."""
    if recipient.messages_from == Player.Messages.ANYONE:
        return True
    follows = Follow.objects.filter(player=recipient, followed=author)
    if recipient.messages_from == Player.Messages.FOLLOWED and follows.exists():
        return True
    return sent(recipient, author).filter(made_at__gt=timezone.now() - MAY_ANSWER_FOR).exists()
