"""Lists of boards and threads, each in a constant number of statements."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from community.forum import visibility
from community.forum.unread import Unread
from community.forum.visibility import Viewer
from community.models.forum import Board, Post, Thread

NEWEST_FIRST = ("-last_post_at", "-pk")


class ThreadRow(NamedTuple):
    thread: Thread
    last_post: Post | None  # None if a block hides it
    is_unread: bool


def boards(viewer: Viewer) -> Iterable[Board]:
    """Return the boards, each with the `last_post_at` of its latest thread."""
    threads = visibility.listed_threads(viewer).filter(board=OuterRef("pk")).order_by(*NEWEST_FIRST)
    return Board.objects.annotate(last_post_at=Subquery(threads.values("last_post_at")[:1]))


def thread_rows(viewer: Viewer, unread: Unread | None, ids: Iterable[int]) -> list[ThreadRow]:
    """Return a row for each of these threads, in the same order."""
    ids = list(ids)
    threads = Thread.objects.select_related("board", "button", "starter").in_bulk(ids)
    last_ids = [thread.last_post_id for thread in threads.values() if thread.last_post_id]
    last_posts = Post.objects.filter(~visibility.is_blocked(viewer, "author"), pk__in=last_ids)
    last = {post.thread_id: post for post in last_posts.select_related("author").defer("text")}
    unread_ids = (
        set(unread.threads().filter(pk__in=ids).values_list("pk", flat=True)) if unread else ()
    )
    return [ThreadRow(threads[pk], last.get(pk), pk in unread_ids) for pk in ids]
