"""The page of a lesson's step.

A step keeps no state. A posted move is sent on to an address that holds it, so the Back button and
a reload show what they showed before.
"""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import allow_guests
from learning.lessons import progress
from learning.lessons.catalogue import all_lessons
from learning.lessons.definition import Lesson
from learning.lessons.step_page import StepPage

MAX_MOVE_LENGTH = 500  # characters of query string; the form's own are below 200


@require_http_methods(["GET", "HEAD", "POST"])
@allow_guests
def step(request: HttpRequest, slug: str, number: int = 1) -> HttpResponse:
    """Show a step, or what a move did there. A posted move may finish the lesson."""
    lesson = all_lessons().get(slug)
    if lesson is None:
        raise Http404
    if not 1 <= number <= len(lesson.steps):
        return redirect(lesson)
    if request.method == "POST":
        page = StepPage(lesson, number, move := posted_move(request))
        if page.finishes_lesson:
            progress.record_finished(request, lesson)
        return redirect(f"{page.url}?{move.urlencode()}")
    page = StepPage(lesson, number, request.GET)
    next_lesson = _lesson_after(request, lesson) if page.finishes_lesson else None
    context = {
        "table": page,
        "lesson": lesson,
        "step": page.step,
        "next_lesson": next_lesson,
        "offers_fight": page.finishes_lesson and _is_time_to_fight(lesson, next_lesson),
    }
    return render(request, "learning/lessons/step.html", context)


def posted_move(request: HttpRequest) -> QueryDict:
    """Return the form's data without its CSRF token. Data that is too long becomes no move."""
    move = request.POST.copy()
    move.pop("csrfmiddlewaretoken", None)
    move.setdefault("move", "")
    return move if len(move.urlencode()) <= MAX_MOVE_LENGTH else QueryDict("move=")


def _lesson_after(request: HttpRequest, lesson: Lesson) -> Lesson | None:
    """Return the next unfinished lesson in the list, or else the first that was skipped."""
    finished = progress.finished_slugs(request)
    slugs = list(all_lessons())
    so_far = slugs[: slugs.index(lesson.slug) + 1]
    return progress.first_unfinished({*finished, *so_far}) or progress.first_unfinished(
        {*finished, lesson.slug}
    )


def _is_time_to_fight(finished: Lesson, next_lesson: Lesson | None) -> bool:
    """Return True at the end of the basics, or of all the lessons."""
    return next_lesson is None or (finished.is_basic and not next_lesson.is_basic)
