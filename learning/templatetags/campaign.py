"""Template tags that show the campaign, on its own pages and on others."""

from django import template
from django.urls import reverse

from learning.campaign.opponents import Opponent
from learning.campaign.views import progress_of
from learning.lessons.catalogue import all_lessons

register = template.Library()
register.simple_tag(progress_of, name="campaign_progress")


@register.filter
def idea_link(opponent: Opponent) -> tuple[str, str]:
    """Return the address and label of the lesson or the rules that explain the opponent's idea."""
    if opponent.lesson:
        lesson = all_lessons()[opponent.lesson]
        return lesson.get_absolute_url(), f"Lesson: {lesson.title}"
    return f"{reverse('rules')}#{opponent.rules_section}", f"Rules: {opponent.topic}"
