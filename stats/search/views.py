from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from stats.search.finding import Search
from stats.search.forms import SearchForm
from stats.search.listing import games_table
from stats.tables import respond

PAGE_LENGTH = 25
MOST_DOWNLOADED = 500


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    """Public, but a private game is found only by its players."""
    form = SearchForm(request.GET, request.user)
    context: dict[str, Any] = {
        "section": "games",
        "form": form,
        "most_downloaded": MOST_DOWNLOADED,
    }
    if form.is_valid():
        most = MOST_DOWNLOADED if request.GET.get("csv") == "games" else PAGE_LENGTH
        search = Search(**form.cleaned_data, viewer=request.user)
        found, has_older = search.latest(most)
        winners_first = not (search.player or search.button)
        context["games"] = games_table("games", "Finished games", found, winners_first)
        context["older_than"] = has_older and found[-1].game
        context["is_filtered"] = any(form.cleaned_data.values())
    return respond(request, "stats/search/games.html", context)
