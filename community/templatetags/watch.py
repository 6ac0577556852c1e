"""Template tags that show games to watch."""

from django import template
from django.template.loader import render_to_string

from community.watch import small_table
from community.watch.queries import game_to_feature
from community.watch.rows import WatchRow
from games.models import Game
from games.web.replay.steps import ReplaySteps, find_step

register = template.Library()


@register.filter
def watch_row(game: Game) -> WatchRow:
    return WatchRow(game)


@register.simple_tag
def featured_game() -> str:
    """Render the front page's game: as it stands, or if it is over, from its last round's roll."""
    game, context = game_to_feature(), None
    if game and not game.is_over:
        context = small_table.at_present(game)
    elif game and (rounds := ReplaySteps(game).rounds):
        move = find_step(game, str(rounds[max(rounds)]))
        context = small_table.after_move(game, move) if move else None
    if not context:
        return ""
    return render_to_string("community/watch/_featured_game.html", context | {"game": game})
