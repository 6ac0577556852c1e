from django import template

from accounts.models import Player
from games.lobby import seating
from games.models import Game

register = template.Library()


@register.filter
def part_in(player: Player, rematch: Game) -> str:
    """How a rematch stands for one who played the game before it."""
    if not rematch.includes(player):
        return "left out"
    if rematch.has_started:
        return "started"
    if rematch.host_id == player.pk or not seating.kept_for(rematch, player):
        return "agreed"
    is_one_click = rematch.rematch_with != Game.Rematch.NEW
    return "to agree" if is_one_click and seating.has_only_to_agree(rematch, player) else "to look"
