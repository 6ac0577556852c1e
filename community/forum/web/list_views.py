"""The forum's front page, a board, and a player's unread and followed threads."""

from collections.abc import Iterable
from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.safety.moderators import is_moderator
from community.forum import actions, listings, unread, visibility
from community.forum.listings import NEWEST_FIRST
from community.forum.next_step import SESSION_KEY, unread_for
from community.forum.web import thread_paging
from community.models.forum import Board, Thread
from games.web.request_types import PlayerRequest, Request

LATEST_THREADS = 8


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    """List the boards, and the threads that were last posted in."""
    to_read = unread_for(request)
    latest = visibility.listed_threads(request.user).order_by(*NEWEST_FIRST)
    ids = latest.values_list("pk", flat=True)[:LATEST_THREADS]
    context = {
        "boards": listings.boards(request.user),
        "rows": listings.thread_rows(request.user, to_read, ids),
        "unread": to_read,
        "is_moderator": is_moderator(request.user),
    }
    return render(request, "community/forum/index.html", context)


@require_safe
@never_cache
def board(request: Request, pk: int) -> HttpResponse:
    """List a board's threads."""
    shown = get_object_or_404(Board, pk=pk)
    threads = visibility.listed_threads(request.user).filter(board=shown)
    pinned = threads.filter(is_pinned=True).order_by(*NEWEST_FIRST).values_list("pk", flat=True)
    context = _page_of(request, unread_for(request), threads.filter(is_pinned=False), pinned)
    context |= {"board": shown, "may_start": actions.may_start_thread(request.user, shown)}
    return render(request, "community/forum/board.html", context)


@require_safe
@never_cache
@login_required
def unread_threads(request: PlayerRequest) -> HttpResponse:
    """List the threads with a post that the player has yet to read."""
    drawn_at, to_read = timezone.now(), unread_for(request)
    assert to_read
    context = _page_of(request, to_read, to_read.threads())
    context |= {"drawn_at": drawn_at.isoformat(), "days": unread.UNREAD_FOR.days}
    return render(request, "community/forum/unread.html", context)


@require_safe
@never_cache
@login_required
def followed_threads(request: PlayerRequest) -> HttpResponse:
    """List the threads that the player follows."""
    context = _page_of(request, unread_for(request), unread.followed_threads(request.user))
    return render(request, "community/forum/following.html", context)


@require_safe
@never_cache
@login_required
def next_unread(request: PlayerRequest) -> HttpResponse:
    """Redirect to the next unread post in any thread."""
    if post := unread.Unread(request.user).next_post():
        return redirect(post)
    messages.info(request, "You have read every new post.")
    return redirect("forum:index")


@require_POST
@login_required
def mark_all_read(request: PlayerRequest) -> HttpResponse:
    """Mark as read what was posted before the form's page was drawn."""
    try:
        until = datetime.fromisoformat(request.POST.get("until", ""))
    except ValueError:
        until = None
    if not (until and until.tzinfo):
        return HttpResponseBadRequest("Until is a time with its zone.", content_type="text/plain")
    unread.mark_all_read(request.user, until)
    return redirect("forum:unread")


@require_POST
@login_required
def set_next(request: PlayerRequest) -> HttpResponse:
    """Save whether "Next" goes on to unread posts."""
    is_wanted = request.session[SESSION_KEY] = "next_goes_to_posts" in request.POST
    unread.set_next_goes_to_posts(request.user, is_wanted)
    messages.success(request, "Your preference is saved.")
    return redirect("forum:unread")


def _page_of(
    request: Request,
    to_read: unread.Unread | None,
    threads: QuerySet[Thread],
    pinned: Iterable[int] = (),
) -> dict[str, object]:
    """Return the context for one page of the threads. The pinned ones lead the first page."""
    before = request.GET.get("before", "")
    ids, older = thread_paging.page_of(threads, before)
    return {
        "rows": listings.thread_rows(request.user, to_read, ids if before else [*pinned, *ids]),
        "is_later_page": bool(before),
        "older": older,
        "unread": to_read,
    }
