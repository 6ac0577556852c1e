from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from stats.results import win_rates

PAGE_LENGTH = 100


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Public."""
    tables = {"buttons": win_rates("button__name"), "players": win_rates("player__username")}
    pages = {
        name: Paginator(rows, PAGE_LENGTH).get_page(request.GET.get(name))
        for name, rows in tables.items()
    }
    return render(request, "stats/index.html", pages)
