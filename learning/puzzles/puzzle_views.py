"""The page of one puzzle, which takes the move and then shows the answer.

Only a saved try shows the answer. A refused move is sent on to an address that holds it, as in a
lesson, and a GET says no more of a move than whether it is legal.
"""

from datetime import date

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import allow_guests
from buttonmen import IllegalMove, storage
from buttonmen.puzzles import THEMES, Theme
from games.errors import Refused
from games.web.request_types import Request
from games.web.table.move_form_parser import read_move
from learning.lessons.views import posted_move
from learning.models import DailyPuzzle, PuzzleTry, StoredPuzzle
from learning.puzzles import catalogue, daily, tries
from learning.puzzles.progress import Progress
from learning.puzzles.puzzle_page import Answer, DayPanel, PuzzleTable, is_same_move


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@allow_guests
def puzzle(request: Request, key: str) -> HttpResponse:
    """Serve a puzzle by its key. One that is also the daily puzzle can be tried only as that."""
    row = catalogue.find(key, request.user)
    if row is None:
        raise Http404
    as_daily = DailyPuzzle.objects.filter(day__in=daily.open_days(), puzzle__key=key).first()
    if as_daily and not Progress(request).try_at(row):
        return _serve(request, row, as_daily) if request.method == "POST" else redirect(as_daily)
    # The theme is never compared with the puzzle's, which would be a way to learn those.
    return _serve(request, row, theme=THEMES.get(request.GET.get("theme", "")))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@allow_guests
def daily_puzzle(request: Request, day: date) -> HttpResponse:
    """Serve a day's puzzle. Once the day is over, it is an ordinary one to those who missed it."""
    found = daily.puzzle_of(day)
    if found is None:
        raise Http404
    if day in daily.open_days() or day in Progress(request).daily_results:
        return _serve(request, found.puzzle, found)
    messages.info(request, "That day is over, so its puzzle no longer counts for a streak.")
    return _serve(request, found.puzzle) if request.method == "POST" else redirect(found.puzzle)


def _serve(
    request: Request,
    row: StoredPuzzle,
    as_daily: DailyPuzzle | None = None,
    theme: Theme | None = None,
) -> HttpResponse:
    """Take a posted move, or show the puzzle with the answer if it has been tried."""
    path, day = (as_daily or row).get_absolute_url(), as_daily.day if as_daily else None
    here = f"{path}?theme={theme.key}" if theme else path
    if request.method == "POST":
        sent = posted_move(request)
        try:
            _take_move(request, row, sent, day, is_rated=theme is None)
        except (Refused, IllegalMove):
            return redirect(f"{here}{'&' if theme else '?'}{sent.urlencode()}")
        return redirect(here)
    progress, content = Progress(request), catalogue.content_of(row)
    made = progress.try_at(row, day)
    context = {
        "here": here,
        "table": PuzzleTable(content, request.GET, is_answered=made is not None),
        "answer": made and Answer(row, content, made),
        "progress": progress,
        "theme": theme,
        "is_mistake": row.owner_id is not None,
        "daily": day and DayPanel(day, progress.daily_results, settings.SITE_URL + path),
    }
    return render(request, "learning/puzzles/puzzle.html", context)


def _take_move(
    request: Request, row: StoredPuzzle, sent: QueryDict, day: date | None, is_rated: bool
) -> None:
    """Record the move if it is a first try. Raise `Refused` or `IllegalMove` if it is no move."""
    content = catalogue.content_of(row)
    move = content.move_for(read_move(sent).action)
    earlier = Progress(request).try_at(row, day)
    if earlier is None:
        action, is_solved = storage.dump(move.action), move == content.best
        new = PuzzleTry(puzzle=row, day=day, stored_action=action, is_solved=is_solved)
        tries.record(request, new, is_rated and row.owner_id is None)
    elif not is_same_move(move, earlier.stored_action):
        messages.info(request, "You had answered this puzzle already, and your first try stands.")
