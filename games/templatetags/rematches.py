"""Template filters for a rematch: where a player stands in it, and the series before it."""

from django import template

from accounts.models import Player
from games import series
from games.models import Game
from games.setup import seat_offers

register = template.Library()
register.filter("previous_game_id", series.previous_game_id)
register.filter("series_score", series.series_score)


@register.filter
def part_in(player: Player, rematch: Game) -> str:
    """Return the rematch's state for a player of the previous game.

    It is "left out", "started", "agreed", "to agree" (one click accepts it) or "to look" (they must
    open its page first).
    """
    if not rematch.includes(player):
        return "left out"
    if rematch.has_started:
        return "started"
    if rematch.host_id == player.pk or not seat_offers.reserved_for(rematch, player):
        return "agreed"
    is_one_click = rematch.rematch_with != Game.Rematch.NEW
    return (
        "to agree"
        if is_one_click and seat_offers.only_needs_to_accept(rematch, player)
        else "to look"
    )
