"""The page for searching finished games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from stats.search.forms import SearchForm
from stats.search.queries import GameSearch
from stats.search.results_table import games_table
from stats.tables import render_page_or_csv

PAGE_LENGTH = 25
MAX_CSV_GAMES = 500


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    """Show a page of matching games. It is public, but only its players find a private game."""
    form = SearchForm(request.GET, request.user)
    context: dict[str, Any] = {
        "section": "games",
        "form": form,
        "most_downloaded": MAX_CSV_GAMES,
    }
    if form.is_valid():
        limit = MAX_CSV_GAMES if request.GET.get("csv") == "games" else PAGE_LENGTH
        search = GameSearch(**form.cleaned_data, viewer=request.user)
        found, has_older = search.latest(limit)
        winners_first = not (search.player or search.button)
        context["games"] = games_table("games", "Finished games", found, winners_first)
        context["older_than"] = has_older and found[-1].game
        context["is_filtered"] = any(form.cleaned_data.values())
    return render_page_or_csv(request, "stats/search/games.html", context)
