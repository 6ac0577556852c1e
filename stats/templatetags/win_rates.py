"""The panels that the pages of `games` show."""

from typing import Any

from django import template

from games.lobby.forms import DuelForm
from games.models import Button
from stats.buttons import records
from stats.buttons.new_game import odds_of_choices

register = template.Library()


@register.inclusion_tag("stats/buttons/_fair.html")
def matchup_odds(form: DuelForm) -> dict[str, Any]:
    return odds_of_choices(form.host, form["button"].value(), form["opponent_button"].value())


@register.inclusion_tag("stats/buttons/_panel.html")
def win_rate_panel(button: Button) -> dict[str, Any]:
    return {"button": button, "rate": None if button.is_workshop else records.rate_of(button)}
