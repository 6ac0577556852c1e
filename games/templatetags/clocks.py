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
    left = deadline - timezone.now()
    return {
        "deadline": deadline,
        "left": ceil(left.total_seconds()),
        "is_soon": left < DUE_SOON_WITHIN,
    }


@register.simple_tag
def deadline_shown(game: Game, seat: Seat, viewer: Viewer) -> datetime | None:
    return game.deadline_shown(seat, viewer)


@register.filter
def move_time(span: timedelta) -> str:
    return MOVE_TIMES.get(span, str(span))
