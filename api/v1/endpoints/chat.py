from datetime import datetime

from ninja import Query, Router
from pydantic import Field

from api.v1.auth import Call
from api.v1.endpoints.players import Player
from api.v1.endpoints.tables import watched
from api.v1.shapes import LARGEST_NUMBER, Limited, Page, Reply, Sent
from games import models
from games.chat.actions import say
from games.chat.reading import readable
from games.models.chat import LONGEST

router = Router(tags=["Chat"])


class Message(Reply):
    number: int = Field(description="Later is higher.")
    author: Player
    text: str
    to_team: bool
    sent_at: datetime


class MessagePage(Page[Message]):
    pass


class MessageFilter(Limited):
    after: int = Field(
        default=0, ge=0, le=LARGEST_NUMBER, description="The last number that you have."
    )


class NewMessage(Sent):
    text: str = Field(min_length=1, max_length=LONGEST)
    to_team: bool = False
    after: int | None = Field(
        default=None,
        ge=0,
        le=LARGEST_NUMBER,
        description="The last number that you have, or 0. If you have said the same since then, "
        "the reply is that message, and it is not said twice.",
    )


@router.get("/games/{int:id}/chat", response=MessagePage, summary="What you may read of a chat")
def read_chat(request: Call, id: int, wanted: Query[MessageFilter]) -> MessagePage:
    """Oldest first."""
    messages = readable(watched(request.player, id), request.player).select_related("author")
    found, more = wanted.first(messages.filter(number__gt=wanted.after).order_by("number"))
    return MessagePage(items=list(map(_shown, found)), more=more)


@router.post("/games/{int:id}/chat", response=Message, summary="Say something")
def send_chat(request: Call, id: int, new: NewMessage) -> Message:
    """This marks the chat as read: as far as `after`, or without that, all of it."""
    game = watched(request.player, id)
    after = LARGEST_NUMBER if new.after is None else new.after
    return _shown(say(game.pk, request.player, new.text, to_team=new.to_team, after=after))


def _shown(message: models.Message) -> Message:
    return Message(
        number=message.number,
        author=Player.of(message.author),
        text=message.text,
        to_team=message.team is not None,
        sent_at=message.sent_at,
    )
