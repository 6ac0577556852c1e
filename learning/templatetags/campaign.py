"""Template tags that show the campaign, on its own pages and on others."""

from django import template
from django.urls import reverse

from learning.campaign.opponents import Opponent
from learning.campaign.views import progress_of

register = template.Library()
register.simple_tag(progress_of, name="campaign_progress")


@register.filter
def idea_url(opponent: Opponent) -> str:
    """Return the address of the lesson or the rules that explain the opponent's idea."""
    if opponent.lesson:
        return reverse("learning:lesson", args=[opponent.lesson])
    return f"{reverse('rules')}#{opponent.rules_section}"
