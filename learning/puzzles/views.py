"""The puzzles' front page, and the addresses that lead to the next puzzle."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import allow_guests
from buttonmen.puzzles import THEMES
from games.web.request_types import Request
from infra.rate_limits import DAY
from learning.puzzles import choosing, daily
from learning.puzzles.progress import Progress


@require_safe
@never_cache
@allow_guests
def index(request: Request) -> HttpResponse:
    progress, today = Progress(request), daily.today()
    days = [today - ago * DAY for ago in reversed(range(7))]
    context = {
        "progress": progress,
        "today": today,
        "ends_at": daily.end_of(today),
        "week": [(day, progress.daily_results.get(day)) for day in days],
        "themes": choosing.offered_themes(),
    }
    return render(request, "learning/puzzles/index.html", context)


@require_safe
@never_cache
def todays(request: Request) -> HttpResponse:
    """Redirect to today's puzzle, whose own address names the day."""
    return redirect(daily.todays_puzzle())


@require_safe
@never_cache
@allow_guests
def next_puzzle(request: Request, theme: str = "") -> HttpResponse:
    """Redirect to a puzzle near the rating of whoever asks, and of this theme if there is one."""
    if theme and theme not in THEMES:
        raise Http404
    key = choosing.next_key(Progress(request), THEMES.get(theme))
    if key is None:
        which = f"of the theme “{THEMES[theme].name}”" if theme else "on this site"
        messages.info(
            request, f"No puzzle {which} is left for you. More are added from games played here."
        )
        return redirect("puzzles:index")
    return redirect(
        reverse("puzzles:puzzle", args=[key], query={"theme": theme} if theme else None)
    )
