"""Start a thread, reply, post about a button, and edit or delete one's own post."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from community.forum import actions, visibility
from community.forum.web.drafts import Draft, handle_draft, keep_draft
from community.models.forum import Board, Post, Thread
from games.web.request_types import PlayerRequest

form_methods = require_http_methods(["GET", "HEAD", "POST"])


@form_methods
@never_cache
@login_required
def new_thread(request: PlayerRequest, pk: int) -> HttpResponse:
    """Show the form for a new thread on a board, and start it."""
    if not (board := Board.objects.filter(pk=pk).first()):
        return _gone(request, "That board has been removed.", title="")
    if request.method != "POST" and not actions.may_start_thread(request.user, board):
        raise PermissionDenied
    return handle_draft(
        request,
        Draft(title=""),
        lambda draft: actions.start_thread(request.user, board, draft.title or "", draft.text),
        heading=f"New thread in {board}",
        back=board.get_absolute_url(),
    )


@form_methods
@never_cache
@login_required
def reply(request: PlayerRequest, pk: int) -> HttpResponse:
    """Show the form for a reply, and post it."""
    if not (thread := visibility.readable_threads(request.user).filter(pk=pk).first()):
        return _gone(request, "That thread is no longer there.")
    return handle_draft(
        request,
        Draft(after=thread.last_number),
        lambda draft: actions.reply(request.user, thread, draft.text, draft.after),
        heading=f"Reply to {thread}",
        back=thread.get_absolute_url(),
        thread=thread,
    )


@form_methods
@never_cache
@login_required
def post_about_button(request: PlayerRequest, slug: str) -> HttpResponse:
    """Show the form for a post in a button's thread, and post it."""
    if not (button := visibility.buttons_with_threads().filter(slug=slug).first()):
        return _gone(request, "That button is no longer public.")
    return handle_draft(
        request,
        Draft(),
        lambda draft: actions.post_about_button(request.user, button, draft.text, draft.after),
        heading=f"Post about {button}",
        back=button.get_absolute_url(),
        thread=Thread.objects.filter(button=button).first(),
    )


@form_methods
@never_cache
@login_required
def edit(request: PlayerRequest, pk: int, number: int) -> HttpResponse:
    """Show the form that edits the player's own post, and save it."""
    threads = visibility.open_threads()
    own = request.user.posts.filter(thread__in=threads, thread=pk, number=number, is_deleted=False)
    if not (post := own.first()):
        return _gone(request, "That post is no longer there.")
    return handle_draft(
        request,
        Draft(post.text, post.thread.title if actions.has_title(post) else None),
        lambda draft: actions.edit_post(request.user, post, draft.text, draft.title),
        heading="Edit your post",
        back=post.get_absolute_url(),
        submit="Save",
    )


@form_methods
@never_cache
@login_required
def delete(request: PlayerRequest, pk: int, number: int) -> HttpResponse:
    """Ask whether to delete the player's own post, and delete it."""
    post = get_object_or_404(Post, author=request.user, thread=pk, number=number)
    if request.method != "POST" and not post.is_deleted:
        context = {"post": post, "has_title": actions.has_title(post)}
        return render(request, "community/forum/delete.html", context)
    actions.delete_post(request.user, post)
    messages.success(request, "Your post is deleted.")
    is_left = visibility.readable_threads(request.user).filter(pk=pk).exists()
    return redirect(post if is_left else post.thread.board)


def _gone(request: PlayerRequest, reason: str, title: str | None = None) -> HttpResponse:
    if request.method != "POST":
        raise Http404
    return keep_draft(request, reason, title=title)
