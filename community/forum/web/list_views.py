"""The forum's front page, a board, and a player's unread and followed threads."""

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
from community.forum.web.lookups import number_in
from community.models.forum import Board, Thread
from games.web.request_types import PlayerRequest, Request

THREADS_PER_PAGE = 30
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
    context = _page_of(request, unread_for(request), listings.board_threads(request.user, shown))
    context |= {"board": shown, "may_start": actions.may_start_thread(request.user, shown)}
    return render(request, "community/forum/board.html", context)


@require_safe
@never_cache
@login_required
def unread_threads(request: PlayerRequest) -> HttpResponse:
    """List the threads with a post that the player has yet to read."""
    drawn_at, to_read = timezone.now(), unread_for(request)
    assert to_read
    context = _page_of(request, to_read, to_read.threads().order_by(*NEWEST_FIRST))
    context |= {"drawn_at": drawn_at.isoformat(), "days": unread.UNREAD_FOR.days}
    return render(request, "community/forum/unread.html", context)


@require_safe
@never_cache
@login_required
def followed_threads(request: PlayerRequest) -> HttpResponse:
    """List the threads that the player follows."""
    threads = unread.followed_threads(request.user).order_by(*NEWEST_FIRST)
    context = _page_of(request, unread_for(request), threads)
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
    request: Request, to_read: unread.Unread | None, threads: QuerySet[Thread]
) -> dict[str, object]:
    """Return the context for one page of the threads. Counting them all would take much longer."""
    page = number_in(request.GET.get("page")) or 1
    skipped = (page - 1) * THREADS_PER_PAGE
    ids = list(threads.values_list("pk", flat=True)[skipped : skipped + THREADS_PER_PAGE + 1])
    return {
        "newer_page": page - 1,
        "older_page": page + 1 if len(ids) > THREADS_PER_PAGE else None,
        "rows": listings.thread_rows(request.user, to_read, ids[:THREADS_PER_PAGE]),
        "unread": to_read,
    }
