"""Template tags for showing our own sets and their fighters."""

import re

from django import template

from games.models import Button, ButtonSet
from games.web.rules import topics

register = template.Library()

TEASER_BADGES = 3


@register.inclusion_tag("games/web/browse/_originals_teaser.html")
def originals_teaser() -> dict[str, object]:
    """Render a link to our own sets with a few of their badges, or nothing if all are off."""
    fighters = Button.objects.playable().filter(set__is_original=True).select_related("set")
    return {"fighters": fighters[:TEASER_BADGES]}


@register.filter
def featured_topics(button_set: ButtonSet) -> list[topics.Topic]:
    """Return the rules topic of each skill that the set is about."""
    by_name = {skill.name: skill for skill in topics.SKILLS}
    return [by_name[name] for name in button_set.featured_skills if name in by_name]


@register.filter
def first_sentence(text: str) -> str:
    """Return the text up to its first full stop, passing over those of Mrs., St. and initials."""
    return re.split(r"(?<=\.)(?<!\b[A-Z]\.)(?<!\b[DMS][rt]\.)(?<!Mrs\.)\s", text, maxsplit=1)[0]
