"""Template filters that put a game's terms, handicap and description into words."""

from django import template

from games import terms_and_seat_names
from games.models import Game
from games.models.games import Viewer

register = template.Library()
register.filter("terms", terms_and_seat_names.terms_of)
register.filter("handicap", terms_and_seat_names.handicap_of)
register.filter("description", Game.description_for)


@register.filter
def may_report_description(viewer: Viewer, game: Game) -> bool:
    """Return True if the viewer has an account, may open the game, and did not describe it."""
    has_account = viewer.is_authenticated and not viewer.is_guest
    may_open = not game.is_private or game.includes(viewer)
    return has_account and may_open and viewer.pk != game.described_by_id
