from django import template

from accounts.models import Player
from games.models import Game
from games.setup import seating

register = template.Library()


@register.filter
def part_in(player: Player, rematch: Game) -> str:
    """How a rematch stands for one who played the game before it."""
    if not rematch.includes(player):
        return "left out"
    if rematch.has_started:
        return "started"
    if rematch.host_id == player.pk or not seating.reserved_for(rematch, player):
        return "agreed"
    is_one_click = rematch.rematch_with != Game.Rematch.NEW
    return (
        "to agree" if is_one_click and seating.only_needs_to_accept(rematch, player) else "to look"
    )
