"""Endpoints that read and send a game's chat messages."""

from datetime import datetime

from ninja import Query, Router
from pydantic import Field

from api.v1.auth import ApiRequest
from api.v1.base_schemas import MAX_SAFE_INTEGER, LimitQuery, Page, RequestBody, ResponseBody
from api.v1.endpoints.game_schema import get_visible_game
from api.v1.endpoints.players import Player
from games import models
from games.chat.actions import send_message
from games.chat.visibility import readable_messages
from games.models.chat import MAX_MESSAGE_LENGTH

router = Router(tags=["Chat"])


class Message(ResponseBody):
    number: int = Field(description="Later is higher.")
    author: Player
    text: str
    to_team: bool
    sent_at: datetime


class MessagePage(Page[Message]):
    pass


class MessageFilter(LimitQuery):
    after: int = Field(
        default=0, ge=0, le=MAX_SAFE_INTEGER, description="The last number that you have."
    )


class NewMessage(RequestBody):
    text: str = Field(min_length=1, max_length=MAX_MESSAGE_LENGTH)
    to_team: bool = False
    after: int | None = Field(
        default=None,
        ge=0,
        le=MAX_SAFE_INTEGER,
        description="The last number that you have, or 0. If you have said the same since then, "
        "the reply is that message, and it is not said twice.",
    )


@router.get("/games/{int:id}/chat", response=MessagePage, summary="What you may read of a chat")
def read_chat(request: ApiRequest, id: int, wanted: Query[MessageFilter]) -> MessagePage:
    """Oldest first."""
    messages = readable_messages(
        get_visible_game(request.player, id), request.player
    ).select_related("author")
    found, more = wanted.first(messages.filter(number__gt=wanted.after).order_by("number"))
    return MessagePage(items=list(map(_serialize, found)), more=more)


@router.post("/games/{int:id}/chat", response=Message, summary="Say something")
def send_chat(request: ApiRequest, id: int, new: NewMessage) -> Message:
    """This marks the chat as read: as far as `after`, or without that, all of it."""
    game = get_visible_game(request.player, id)
    after = MAX_SAFE_INTEGER if new.after is None else new.after
    return _serialize(
        send_message(game.pk, request.player, new.text, to_team=new.to_team, after=after)
    )


def _serialize(message: models.Message) -> Message:
    return Message(
        number=message.number,
        author=Player.of(message.author),
        text=message.text,
        to_team=message.team is not None,
        sent_at=message.sent_at,
    )
