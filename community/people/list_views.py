"""The directory of players, the list of those whom one follows, and the buttons on both."""

from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.safety.block_queries import blocked_either_way
from community.people import following, queries
from games.errors import Refused
from games.setup.challenge_checks import open_to_challenge
from games.web.request_types import PlayerRequest, Request
from infra.return_address import return_address

PLAYERS_PER_PAGE = 40
MAX_GAMES_LISTED = 20


@require_safe
@never_cache
def directory(request: Request) -> HttpResponse:
    """List the players, or those whose names contain the query."""
    search = request.GET.get("q", "").strip().removeprefix("@")[:100]
    newest = request.GET.get("sort") == "newest"
    players = queries.directory(request.user, search, newest=newest)
    page = Paginator(players, PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "search": search,
        "newest": newest,
        "page": page,
        "people": queries.people(page, request.user),
    }
    return render(request, "community/people/directory.html", context)


@require_safe
@never_cache
@login_required
def followed(request: PlayerRequest) -> HttpResponse:
    """List those whom the viewer follows, with who is here and what they are playing."""
    viewer = request.user
    players = queries.followed_by(viewer)
    page = Paginator(players, PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    games, has_more = queries.games_under_way(players.order_by(), viewer, MAX_GAMES_LISTED)
    # A block has to look like a preference, or the refusal of the challenge would reveal it.
    blocked = set(blocked_either_way(viewer).values_list("pk", flat=True))
    context = {
        "page": page,
        "people": queries.people(page, viewer),
        "open_to_challenge": open_to_challenge(page, viewer) - blocked,
        "games": games,
        "has_more_games": has_more,
        "own_button": following.own_button(viewer),
        "token": uuid4().hex,
    }
    return render(request, "community/people/following.html", context)


@require_POST
@login_required
def follow(request: PlayerRequest, pk: int) -> HttpResponse:
    """Follow a player, or stop if the form has `stop`, and return to the form's page."""
    other = get_object_or_404(Player, pk=pk, is_guest=False)
    try:
        if "stop" in request.POST:
            following.unfollow(request.user, other)
        else:
            following.follow(request.user, other)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(return_address(request, "people:following").partition("#")[0])
    return redirect(return_address(request, "people:following"))


@require_POST
@login_required
def challenge(request: PlayerRequest, pk: int) -> HttpResponse:
    """Challenge a player on the usual terms, and go to the game."""
    other = get_object_or_404(Player, pk=pk, is_guest=False, level="")
    try:
        token = request.POST.get("token") or uuid4().hex
        return redirect(following.challenge(request.user, other, token))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("people:following")
