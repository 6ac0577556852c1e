"""Views of the home page, its full lists of games, and the lobby."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from games.models import Button
from games.web.home import game_lists
from games.web.home.game_rows import load_game_rows
from games.web.home.online_players import others_online
from games.web.home.open_game_filters import OpenGameFilter
from games.web.request_types import PlayerRequest, Request

PAGE_LENGTH = 30
OWN_OPEN_GAMES_SHOWN = 5


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    """Show the player's lists of games, or the welcome page to a visitor."""
    if not request.user.is_authenticated:
        return HttpResponseClientRefresh() if request.htmx else _render_welcome_page(request)
    games = game_lists.GameLists(request.user)
    # The stamp is read first, so that it can only be older than the lists.
    context = {"stamp": games.stamp, **games.excerpts(), "to_answer": games.to_answer}
    template = "games/web/home/_home.html" if request.htmx else "games/web/home/home.html"
    return render(request, template, context)


def _render_welcome_page(request: Request) -> HttpResponse:
    buttons = Button.objects.playable().select_related("set").filter(name__in=["Avis", "Hammer"])
    context = {"buttons": [button.copy() for button in buttons]}
    return render(request, "games/web/home/welcome.html", context)


@require_safe
@never_cache
@login_required
def whole_list(request: PlayerRequest, name: str, title: str) -> HttpResponse:
    """Show the list of `GameLists` called `name`, in pages."""
    games = game_lists.GameLists(request.user)
    page = _paginate_games(request, request.user, getattr(games, name), games.unread)
    return render(request, "games/web/home/list.html", {"title": title, **page})


@require_safe
@never_cache
def lobby(request: Request) -> HttpResponse:
    """Show the open games that match the filters, and who is online."""
    if not request.user.is_authenticated:
        sign_in = redirect_to_login(request.get_full_path())
        return HttpResponseClientRefresh() if request.htmx else sign_in
    games, online = game_lists.GameLists(request.user), others_online(request.user)
    stamp, posted = games.lobby_stamp(online), games.posted
    found = OpenGameFilter(request.GET, games.joinable)
    context = {
        "stamp": stamp,
        "online": online,
        "form": found.form,
        "has_filters": any(request.GET.get(name) for name in found.filters),
        "posted": game_lists.ListExcerpt(
            load_game_rows(posted[:OWN_OPEN_GAMES_SHOWN], request.user), len(posted)
        ),
        **_paginate_games(request, request.user, game_lists.newest_first(found.qs)),
    }
    template = "games/web/home/_lobby.html" if request.htmx else "games/web/home/lobby.html"
    return render(request, template, context)


def _paginate_games(
    request: Request, player: Player, game_ids: list[int], unread: dict[int, int] | None = None
) -> dict[str, object]:
    """Return the template context for the requested page of games."""
    page = Paginator(game_ids, PAGE_LENGTH).get_page(request.GET.get("page"))
    return {"page": page, "rows": load_game_rows(list(page), player, unread)}
