"""The page that lists the lessons and leads to the campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import allow_guests
from learning.lessons import progress
from learning.lessons.catalogue import all_lessons


@require_safe
@never_cache
@allow_guests
def index(request: HttpRequest) -> HttpResponse:
    """List the lessons, with the next one first until the basics are done, and then the fight."""
    finished, lessons = progress.finished_slugs(request), all_lessons().values()
    context = {
        "basics": [lesson for lesson in lessons if lesson.is_basic],
        "skills": [lesson for lesson in lessons if not lesson.is_basic],
        "finished": finished,
        "next_lesson": progress.first_unfinished(finished),
    }
    return render(request, "learning/index.html", context)
