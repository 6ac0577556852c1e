"""Template tags and filters for deadlines and the time allowed for a move."""

from datetime import datetime, timedelta
from math import ceil

from django import template
from django.utils import timezone

from games.models import Game, Seat
from games.models.games import MOVE_TIMES, Viewer

DUE_SOON_WITHIN = timedelta(hours=12)

register = template.Library()


@register.inclusion_tag("games/web/clocks/_time_left.html")
def due(deadline: datetime) -> dict[str, object]:
    """Render the time left until the deadline, which a script then counts down."""
    left = deadline - timezone.now()
    return {
        "deadline": deadline,
        "left": ceil(left.total_seconds()),
        "is_soon": left < DUE_SOON_WITHIN,
    }


@register.simple_tag
def deadline_shown(game: Game, seat: Seat, viewer: Viewer) -> datetime | None:
    """Return the seat's deadline as this viewer may know it."""
    return game.deadline_shown(seat, viewer)


@register.filter
def move_time(span: timedelta) -> str:
    """Return the label of a time per move, such as "3 days"."""
    return MOVE_TIMES.get(span, str(span))
