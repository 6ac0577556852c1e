"""Template tags with which other pages lead to the lessons."""

from django import template

from learning.lessons.catalogue import lesson_about

register = template.Library()


@register.inclusion_tag("learning/lessons/_link.html")
def lesson_link(topic: str) -> dict[str, object]:
    """Render a link to the lesson on a skill or kind of die, or nothing if it has none."""
    return {"lesson": lesson_about(topic)}
