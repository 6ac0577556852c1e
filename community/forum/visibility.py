"""Which threads and posts a viewer may see. Pages, feeds, notices and the API all start here."""

from functools import cache
from typing import TypeAlias

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Block, Player
from accounts.safety.moderators import is_moderator
from community.models.forum import Post, Subject, Thread
from games.models import Button

Viewer: TypeAlias = Player | AnonymousUser

IS_SHOWN = Q(is_hidden=False, is_deleted=False)


def buttons_with_threads() -> QuerySet[Button]:
    """Return the buttons that anyone may see. The thread of any other is shown to nobody."""
    return Button.objects.visible_to_anyone()


def open_threads() -> QuerySet[Thread]:
    """Return the threads that a link may lead to, though every post in one may be gone."""
    return Thread.objects.filter(_is_open(""))


def readable_threads(viewer: Viewer) -> QuerySet[Thread]:
    """Return the threads that the viewer may open. Only a moderator opens one with no post left."""
    threads = open_threads().select_related("board", "button")
    return threads if is_moderator(viewer) else threads.filter(post_count__gt=0)


def listed_threads(viewer: Viewer) -> QuerySet[Thread]:
    """Return the threads to list for the viewer, without those started across a block."""
    return Thread.objects.filter(is_listed(viewer))


def is_listed(viewer: Viewer) -> Q:
    return Q(post_count__gt=0) & _is_open("") & ~is_blocked(viewer, "starter")


def readable_posts(viewer: Viewer) -> QuerySet[Post]:
    """Return the posts whose text the viewer may read, in any thread."""
    return Post.objects.filter(IS_SHOWN, _is_open("thread__"), ~is_blocked(viewer, "author"))


def is_blocked(viewer: Viewer, writer: str, made_at: str = "made_at") -> Q:
    """Return the condition that a block hides a row, given its fields for who wrote it and when.

    As in chat, a blocked player keeps what was written before the block, since losing it would
    reveal the block. Nobody hides from a moderator by blocking them.
    """
    if not viewer.is_authenticated:
        return Q(pk__in=[])
    blocked = Q(**{f"{writer}__in": Block.objects.filter(player=viewer.pk).values("blocked")})
    if is_moderator(viewer):
        return blocked
    blockers = Block.objects.filter(blocked=viewer.pk)
    earlier = blockers.filter(player=OuterRef(writer), made_at__lt=OuterRef(made_at))
    return blocked | Q(Exists(earlier), **{f"{writer}__in": blockers.values("player")})


@cache
def _is_open(thread: str) -> Q:
    """Return the condition that a thread is shown at all, given the path to it from the row."""
    is_seen = Exists(buttons_with_threads().filter(pk=OuterRef(f"{thread}button")))
    return ~Q(**{f"{thread}subject": Subject.BUTTON}) | Q(is_seen)
