"""The home page, and the long lists that it leads to."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from games.home import lists
from games.home.filters import OpenGameFilter
from games.home.lines import read_lines
from games.home.online import others_online
from games.models import Button
from games.requests import PlayerRequest, Request

PAGE_LENGTH = 30
POSTED_SHOWN = 5


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponseClientRefresh() if request.htmx else _welcome(request)
    games = lists.GameLists(request.user)
    # The stamp is read first, so that it can only be older than the lists.
    context = {"stamp": games.stamp, **games.excerpts(), "to_answer": games.to_answer}
    template = "games/home/_home.html" if request.htmx else "games/home/home.html"
    return render(request, template, context)


def _welcome(request: Request) -> HttpResponse:
    buttons = Button.objects.playable().select_related("set").filter(name__in=["Avis", "Hammer"])
    context = {"buttons": [button.copy() for button in buttons]}
    return render(request, "games/home/welcome.html", context)


@require_safe
@never_cache
@login_required
def whole_list(request: PlayerRequest, name: str, title: str) -> HttpResponse:
    games = lists.GameLists(request.user)
    page = _page(request, request.user, getattr(games, name), games.unread)
    return render(request, "games/home/list.html", {"title": title, **page})


@require_safe
@never_cache
def lobby(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        sign_in = redirect_to_login(request.get_full_path())
        return HttpResponseClientRefresh() if request.htmx else sign_in
    games, online = lists.GameLists(request.user), others_online(request.user)
    stamp, posted = games.lobby_stamp(online), games.posted
    found = OpenGameFilter(request.GET, games.joinable)
    context = {
        "stamp": stamp,
        "online": online,
        "form": found.form,
        "has_filters": any(request.GET.get(name) for name in found.filters),
        "posted": lists.Excerpt(read_lines(posted[:POSTED_SHOWN], request.user), len(posted)),
        **_page(request, request.user, lists.newest_first(found.qs)),
    }
    template = "games/home/_lobby.html" if request.htmx else "games/home/lobby.html"
    return render(request, template, context)


def _page(
    request: Request, player: Player, game_ids: list[int], unread: dict[int, int] | None = None
) -> dict[str, object]:
    page = Paginator(game_ids, PAGE_LENGTH).get_page(request.GET.get("page"))
    return {"page": page, "lines": read_lines(list(page), player, unread)}
