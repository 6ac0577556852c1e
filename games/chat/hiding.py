"""Hide chat messages from everyone but their author, and show them again. Moderators do this."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

from django.db.models import F, QuerySet

from accounts.models import Player
from games.models import Game, Message
from games.play.broadcast import announce_chat

Hearing = Message.hearers.through


class Audience(TypedDict):
    """Who could read a message before it was hidden."""

    message: int
    hearers: list[int]
    is_greeting: bool


def hide_messages(messages: QuerySet[Message]) -> list[Audience]:
    """Hide the messages, and return what `show_messages` needs."""
    others = Hearing.objects.filter(message__in=messages).exclude(player=F("message__author"))
    hearers = defaultdict(list)
    for message, player in others.values_list("message", "player"):
        hearers[message].append(player)
    audiences = [
        Audience(message=pk, hearers=hearers[pk], is_greeting=is_greeting)
        for pk, is_greeting in messages.values_list("pk", "is_greeting")
        if hearers[pk] or is_greeting
    ]
    others.delete()
    messages.update(is_public=False, is_greeting=False)
    _announce(messages)
    return audiences


def show_messages(audiences: Sequence[Audience]) -> None:
    """Show the messages to their players again. Spectators may since have been shut out."""
    messages = Message.objects.filter(pk__in=[each["message"] for each in audiences])
    remaining = set(messages.values_list("pk", flat=True))
    hearers = Player.objects.filter(pk__in={pk for each in audiences for pk in each["hearers"]})
    present = set(hearers.filter(is_deleted=False).values_list("pk", flat=True))
    hearings = [
        Hearing(message_id=each["message"], player_id=player)
        for each in audiences
        for player in each["hearers"]
        if each["message"] in remaining and player in present
    ]
    Hearing.objects.bulk_create(hearings, ignore_conflicts=True)
    greetings = [each["message"] for each in audiences if each["is_greeting"]]
    Message.objects.filter(pk__in=greetings).update(is_greeting=True)
    _announce(messages)


def _announce(messages: QuerySet[Message]) -> None:
    games = Game.objects.filter(pk__in=messages.values("game"), status__in=Game.UNDER_WAY)
    for game in games.only("pk"):
        announce_chat(game)
