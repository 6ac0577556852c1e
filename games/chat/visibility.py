"""Which chat messages a player may read, and which are unread.

Pages, sockets, mail and reports all use these queries. A message is for those who were in the game,
or on the team, when it was sent. Whoever joins later reads only public messages and greetings,
which were sent when nobody else was there.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Block, Player
from games.models import Chatter, Game, Message, Seat
from games.models.chat import microseconds
from games.models.games import Viewer

Reader = int | OuterRef  # a player's key, or the column that has it

# After this long with no message, a finished game's unread chat is no longer counted.
STALE_AFTER = timedelta(days=30)


def readable_messages(game: Game, viewer: Viewer) -> QuerySet[Message]:
    """Return the game's messages that the viewer may read."""
    return readable_messages_in([game.pk], viewer)


def readable_messages_in(games: Collection[int], viewer: Viewer) -> QuerySet[Message]:
    """Return the messages of these games that the viewer may read."""
    messages = Message.objects.filter(game__in=games)
    if not viewer.is_authenticated:
        return messages.filter(is_public=True)
    return messages.filter(_is_addressed_to(viewer.pk), ~_is_blocked(viewer.pk))


def reportable_messages(author: Player, reader: Player) -> QuerySet[Message]:
    """Return the messages that the reader may quote in a report on the author, newest first.

    A block hides none of them, or an abuser could hide the evidence by blocking. Staff play too, so
    team chat is left out until its game is over.
    """
    running = Q(team__isnull=False, game__status__in=Game.UNDER_WAY)
    return Message.objects.filter(_is_addressed_to(reader.pk), ~running, author=author).order_by(
        "-number"
    )


def unread_messages(
    games: Collection[int], players: Collection[int]
) -> dict[tuple[int, int], list[Message]]:
    """Return the unread messages by game and player, oldest first, in one query."""
    found = defaultdict(list)
    for message in _unread_by_reader(games, players):
        found[message.game_id, message.reader].append(message)
    return dict(found)


def unread_counts(games: QuerySet[Game], player: Player) -> dict[int, int]:
    """Count the player's unread messages in each game that has any, the latest news first.

    Finished games whose chat is stale are left out, or every unread goodbye would pile up.
    """
    chatter = Chatter.objects.filter(game=OuterRef("game"), player=player)
    messages = (
        Message.objects.filter(game__in=_with_new_messages(games, player))
        .filter(number__gt=Coalesce(Subquery(chatter.values("last_read")), 0))
        .filter(_is_addressed_to(player.pk), ~_is_blocked(player.pk))
        .exclude(author=player)
    )
    counted = messages.values("game").annotate(count=Count("pk"), latest=Max("number"))
    return dict(counted.order_by("-latest").values_list("game", "count"))


def _with_new_messages(games: QuerySet[Game], player: Player) -> list[int]:
    """Return the games with a new message, so that only their messages need be checked."""
    chatter = Chatter.objects.filter(game=OuterRef("pk"), player=player)
    theirs = Message.objects.filter(game=OuterRef("pk")).exclude(author=player)
    newest = Subquery(theirs.order_by("-number").values("number")[:1])
    last_read = Coalesce(Subquery(chatter.values("last_read")), 0)
    cutoff = microseconds() - STALE_AFTER // timedelta(microseconds=1)
    recent = Message.objects.filter(game=OuterRef("pk"), number__gt=cutoff)  # only reads an index
    current = games.filter(Q(status__in=Game.UNDER_WAY) | Exists(recent))
    return list(
        current.alias(newest=newest).filter(newest__gt=last_read).values_list("pk", flat=True)
    )


def _unread_by_reader(games: Collection[int], players: Collection[int]) -> QuerySet[Any]:
    """Return unread messages, each once for every `reader` who has not read it."""
    reader = OuterRef("reader")
    chatter = Chatter.objects.filter(game=OuterRef("game"), player=reader)
    return (
        Message.objects.annotate(reader=F("game__seats__player"))
        .filter(game__in=games, reader__in=players)
        .filter(number__gt=Coalesce(Subquery(chatter.values("last_read")), 0))
        .filter(_is_addressed_to(reader), ~_is_blocked(reader), ~Q(author=F("reader")))
        .select_related("author")
        .only("game", "number", "text", "team", "author__username")
        .distinct()  # a player may have several seats
        .order_by("number")
    )


def _is_addressed_to(reader: Reader) -> Q:
    """Return the condition that a message is public, or was sent to the reader."""
    heard = Message.hearers.through.objects.filter(message=OuterRef("pk"), player=reader)
    seats = Seat.objects.filter(game=OuterRef("game"), player=reader)
    was_told = Q(Exists(heard)) | Q(Exists(seats), is_greeting=True)
    # Before the start, a player who heard one team's plans can still move to the other.
    is_on_its_side = Q(team=None) | Q(Exists(seats.filter(team=OuterRef("team"))))
    return Q(is_public=True) | was_told & is_on_its_side


def _is_blocked(reader: Reader) -> Exists:
    """Return the condition that a block hides a message from the reader.

    A blocked player keeps their earlier messages, since losing them would reveal the block.
    """
    author = OuterRef("author")
    since = Q(player=author, blocked=reader, made_at__lt=OuterRef("sent_at"))
    either_way = Q(player=reader, blocked=author) | since
    return Exists(Block.objects.filter(either_way))
