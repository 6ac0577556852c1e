"""The home page, and the long lists that it leads to."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.home import lists
from games.models import Button
from games.models.games import GameQuerySet
from games.requests import PlayerRequest, Request

PAGE_LENGTH = 50


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponseClientRefresh() if request.htmx else _welcome(request)
    # The stamp is read first, so that it can only be older than the lists.
    context = {"stamp": lists.home_stamp(request.user), **lists.home_lists(request.user)}
    template = "games/home/_home.html" if request.htmx else "games/home/home.html"
    return render(request, template, context)


def _welcome(request: Request) -> HttpResponse:
    buttons = Button.objects.playable().select_related("set").filter(name__in=["Avis", "Hammer"])
    context = {"buttons": [button.copy() for button in buttons]}
    return render(request, "games/home/welcome.html", context)


@require_safe
@login_required
def open_games(request: PlayerRequest) -> HttpResponse:
    return _long_list(request, "Open games", lists.open_games(request.user))


@require_safe
@login_required
def finished_games(request: PlayerRequest) -> HttpResponse:
    return _long_list(request, "Finished games", lists.finished_games(request.user))


def _long_list(request: PlayerRequest, title: str, games: GameQuerySet) -> HttpResponse:
    page = Paginator(games, PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {"title": title, "page": page, "lines": lists.lines(page, request.user)}
    return render(request, "games/home/list.html", context)
