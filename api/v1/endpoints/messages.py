"""Endpoints that read and send private messages, for a token that was made to use them."""

from datetime import datetime

from django.db.models import Q
from ninja import Query, Router
from pydantic import Field

from accounts import models as accounts
from api.v1.auth import ApiRequest
from api.v1.base_schemas import (
    MAX_SAFE_INTEGER,
    LimitQuery,
    Page,
    Paging,
    RequestBody,
    ResponseBody,
)
from api.v1.endpoints.players import Player, get_player
from api.v1.errors import ApiError
from community.models import private_messages as models
from community.private_messages import actions, queries

router = Router(tags=["Private messages"])


class PrivateMessage(ResponseBody):
    id: int = Field(description="Later is higher.")
    author: Player
    recipient: Player
    text: str = Field(description="As it was typed, with its markup.")
    sent_at: datetime
    unread: bool = Field(description="Always false for one that you sent.")


class PrivateMessagePage(Page[PrivateMessage]):
    pass


class Conversation(ResponseBody):
    player: Player
    latest: int = Field(description="The id of its latest message.")
    unread: int


class ConversationPage(Page[Conversation]):
    pass


class UnreadMessages(ResponseBody):
    unread: int = Field(description="In all your conversations.")


class PrivateMessageFilter(LimitQuery):
    player: str = Field(default="", description="Only those to and from this player.")
    after: int = Field(
        default=0, ge=0, le=MAX_SAFE_INTEGER, description="The last id that you have."
    )


class NewPrivateMessage(RequestBody):
    to: str = Field(max_length=accounts.MAX_NAME_LENGTH)
    text: str = Field(min_length=1, max_length=models.MAX_MESSAGE_LENGTH)
    key: str = Field(
        default="",
        max_length=100,
        description="Any text. A repeat with the same key, player and text is not sent twice.",
    )


class MessagesRead(RequestBody):
    player: str = Field(max_length=accounts.MAX_NAME_LENGTH)
    up_to: int = Field(ge=0, le=MAX_SAFE_INTEGER, description="The last id that you have read.")


@router.get("/conversations", response=ConversationPage, summary="Your conversations")
def list_conversations(request: ApiRequest, wanted: Query[Paging]) -> ConversationPage:
    """The latest first. This and the other calls here need a token that may use messages."""
    found, more = wanted.paginate(queries.conversations_of(_owner(request)))
    items = [
        Conversation(player=Player.of(each.other), latest=each.latest_id, unread=each.unread)
        for each in found
    ]
    return ConversationPage(items=items, more=more)


@router.get("/messages", response=PrivateMessagePage, summary="What you have sent and received")
def list_messages(request: ApiRequest, wanted: Query[PrivateMessageFilter]) -> PrivateMessagePage:
    """Oldest first. This marks nothing as read."""
    owner = _owner(request)
    messages = queries.messages_of(owner).filter(pk__gt=wanted.after)
    if wanted.player:
        other = get_player(wanted.player)
        messages = messages.filter(
            Q(author=owner, recipient=other) | Q(author=other, recipient=owner)
        )
    found, more = wanted.first(messages.select_related("author", "recipient").order_by("pk"))
    return PrivateMessagePage(items=[_serialize(each, owner) for each in found], more=more)


@router.post("/messages", response=PrivateMessage, summary="Send a private message")
def send_private_message(request: ApiRequest, new: NewPrivateMessage) -> PrivateMessage:
    owner = _owner(request)
    return _serialize(actions.send(owner, get_player(new.to), new.text, new.key), owner)


@router.post("/messages/read", response=UnreadMessages, summary="Mark a player's messages as read")
def mark_messages_read(request: ApiRequest, read: MessagesRead) -> UnreadMessages:
    """No mail is then sent about them."""
    owner = _owner(request)
    actions.mark_read(owner, get_player(read.player), last=read.up_to)
    return UnreadMessages(unread=owner.unread_messages)


def _owner(request: ApiRequest) -> accounts.Player:
    """Return the token's owner, if they let this token use their messages."""
    if not request.auth.uses_messages:
        raise ApiError("forbidden", "This token may not use private messages. Make one that may.")
    return request.player


def _serialize(message: models.PrivateMessage, owner: accounts.Player) -> PrivateMessage:
    return PrivateMessage(
        id=message.pk,
        author=Player.of(message.author),
        recipient=Player.of(message.recipient),
        text=message.text,
        sent_at=message.made_at,
        unread=message.recipient_id == owner.pk and not message.is_read,
    )
