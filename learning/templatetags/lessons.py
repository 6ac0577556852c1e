"""Template tags with which other pages lead to the lessons."""

from django import template
from django.http import HttpRequest

from learning.lessons.catalogue import lesson_about
from learning.lessons.progress import finished_slugs, first_unfinished

register = template.Library()


@register.inclusion_tag("learning/lessons/_link.html")
def lesson_link(topic: str) -> dict[str, object]:
    """Render a link to the lesson on a skill or kind of die, or nothing if it has none."""
    return {"lesson": lesson_about(topic)}


@register.inclusion_tag("learning/lessons/_home_panel.html")
def next_lesson_panel(request: HttpRequest) -> dict[str, object]:
    """Render the next lesson for a beginner, or for somebody who is partway through the basics."""
    finished = finished_slugs(request)
    lesson = first_unfinished(finished)
    is_beginner = request.user.is_authenticated and request.user.wants_hints
    is_wanted = lesson is not None and lesson.is_basic and (is_beginner or finished)
    return {"lesson": lesson if is_wanted else None}
