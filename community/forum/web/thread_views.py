"""Read a thread, go to one of its posts, and follow it."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.safety.moderators import is_moderator
from community import player_markup
from community.forum import unread
from community.forum.next_step import unread_for
from community.forum.web.drafts import Draft
from community.forum.web.lookups import post_or_404, thread_or_404
from community.forum.web.shown_posts import shown_posts
from community.models.forum import POSTS_PER_PAGE, Thread
from games.web.request_types import PlayerRequest, Request
from infra.return_address import return_address


@require_safe
@never_cache
def thread(request: Request, pk: int) -> HttpResponse:
    """Show a page of a thread, and mark the thread as read to the end of that page."""
    shown = thread_or_404(request, pk)
    pages = Paginator(range(1, shown.last_number + 1), POSTS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    posts = shown.posts.filter(number__range=(page.start_index(), page.end_index()))
    rows = shown_posts(request.user, posts)
    first = next((each.post.text for each in rows if each.post.is_shown and not each.absence), "")
    context = {
        "thread": shown,
        "summary": player_markup.plain_text(first),
        "page": page,
        "numbers": pages.get_elided_page_range(page.number, on_each_side=1, on_ends=1),
        "posts": rows,
        "draft": Draft(after=shown.last_number),
        "action": reverse("forum:reply", args=[pk]),
        "is_moderator": is_moderator(request.user),
        "is_open": not shown.is_locked or is_moderator(request.user),
    }
    if to_read := unread_for(request):
        mark = unread.mark_of(to_read.player, shown)
        context |= {
            "unread": to_read,
            "is_following": mark.is_following,
            "new_numbers": {each.post.number for each in rows if to_read.is_new(each.post, mark)},
        }
        if request.method == "GET":
            unread.mark_read(to_read.player, shown, page.end_index())
    return render(request, "community/forum/thread.html", context)


@require_safe
def post(request: Request, pk: int, number: int) -> HttpResponse:
    """Redirect to a post's place in its thread."""
    return redirect(place_of(post_or_404(request, pk, number).thread, number))


@require_safe
@never_cache
@login_required
def first_unread(request: PlayerRequest, pk: int) -> HttpResponse:
    """Redirect to the thread's first unread post, or else to its end."""
    shown = thread_or_404(request, pk)
    first = unread.Unread(request.user).first_in(shown)
    return redirect(place_of(shown, first.number if first else shown.last_number))


@require_POST
@login_required
def follow(request: PlayerRequest, pk: int) -> HttpResponse:
    """Follow a thread, or stop following it."""
    shown = thread_or_404(request, pk)
    if (answer := request.POST.get("following")) not in ("yes", "no"):
        return HttpResponseBadRequest("Following is yes or no.", content_type="text/plain")
    unread.set_following(request.user, shown, answer == "yes")
    return redirect(return_address(request, shown.get_absolute_url()))


def place_of(shown: Thread, number: int) -> str:
    """Return the address of the page that has this post, and of the post on it."""
    page = (number - 1) // POSTS_PER_PAGE + 1
    return f"{shown.get_absolute_url()}{f'?page={page}' if page > 1 else ''}#post-{number}"
