"""Atom feeds of the latest posts: in the whole forum, a board or a thread."""

import re

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.current_club import club
from community import player_markup
from community.forum import visibility
from community.forum.listings import NEWEST_FIRST
from community.forum.web.lookups import thread_or_404
from community.models.forum import Board, Post
from games.web.request_types import Request

FEED_LENGTH = 30

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

cached_briefly = cache_control(private=True, max_age=60)


@require_safe
@cached_briefly
def forum_feed(request: Request) -> HttpResponse:
    posts = visibility.readable_posts(request.user).order_by("-pk")
    return _feed(request, "Forum", reverse("forum:index"), posts)


@require_safe
@cached_briefly
def board_feed(request: Request, pk: int) -> HttpResponse:
    board = get_object_or_404(Board, pk=pk)
    # The latest posts are all in the latest threads, and a quiet board's may be far back.
    threads = visibility.listed_threads(request.user).filter(board=board).order_by(*NEWEST_FIRST)
    near_ends = Q(pk__in=[])
    for thread, last_number in threads.values_list("pk", "last_number")[:FEED_LENGTH]:
        near_ends |= Q(thread=thread, number__gt=last_number - 2 * FEED_LENGTH)  # some may be gone
    posts = visibility.readable_posts(request.user).filter(near_ends)
    return _feed(request, board.name, board.get_absolute_url(), posts.order_by("-made_at", "-pk"))


@require_safe
@cached_briefly
def thread_feed(request: Request, pk: int) -> HttpResponse:
    thread = thread_or_404(request, pk)
    posts = visibility.readable_posts(request.user).filter(thread=thread).order_by("-number")
    return _feed(request, thread.name, thread.get_absolute_url(), posts)


def _feed(request: Request, title: str, path: str, posts: QuerySet[Post]) -> HttpResponse:
    """Return the first of these posts as Atom. They are plain text, so no spoiler shows."""
    feed = Atom1Feed(
        title=_xml_text(f"{title} · {club().name}"),
        link=settings.SITE_URL + path,
        description="",
        feed_url=settings.SITE_URL + request.path,
        language="en",
    )
    ids = list(posts.values_list("pk", flat=True)[:FEED_LENGTH])
    latest = Post.objects.filter(pk__in=ids).select_related("author", "thread__button")
    for post in latest.order_by("-pk"):
        link = settings.SITE_URL + post.get_absolute_url()
        feed.add_item(
            title=_xml_text(f"{'Re: ' if post.number > 1 else ''}{post.thread.name}"),
            link=link,
            unique_id=link,
            description=_xml_text(linebreaks(player_markup.plain_text(post.text), autoescape=True)),
            author_name=post.author.username,
            pubdate=post.made_at,
            updateddate=post.edited_at or post.made_at,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


def _xml_text(text: str) -> str:
    return _NOT_XML.sub("", text)
