"""The view that posts in a tournament's thread of the forum."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from community.forum.web.drafts import Draft, handle_draft
from community.models.forum import Thread
from games.web.request_types import PlayerRequest
from tournaments import actions
from tournaments.models import Tournament


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def post(request: PlayerRequest, pk: int) -> HttpResponse:
    """Show the form for a post about the tournament, and post it."""
    tournament = get_object_or_404(Tournament, pk=pk)
    return handle_draft(
        request,
        Draft(),
        lambda draft: actions.post_about(pk, request.user, draft.text, draft.after),
        heading=f"Post about {tournament}",
        back=tournament.get_absolute_url(),
        thread=Thread.objects.filter(tournament=pk).first(),
    )
