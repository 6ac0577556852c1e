"""Tags for the panels of statistics that the pages of `games` show."""

from typing import Any

from django import template

from games.models import Button
from games.web.lobby.forms import DuelForm
from stats.buttons import queries
from stats.buttons.new_duel_views import odds_context

register = template.Library()


@register.inclusion_tag("stats/buttons/_fair_opponent.html")
def matchup_odds(form: DuelForm) -> dict[str, Any]:
    """Render the odds between the buttons chosen in the new duel form."""
    return odds_context(form.host, form["button"].value(), form["opponent_button"].value())


@register.inclusion_tag("stats/buttons/_win_rate_panel.html")
def win_rate_panel(button: Button) -> dict[str, Any]:
    """Render a button's win rate, for its page in the catalogue."""
    return {"button": button, "rate": None if button.is_workshop else queries.rate_of(button)}
