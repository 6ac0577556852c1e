"""Adding up results."""

from typing import Any, Literal

from django.db.models import Count, F, Q, QuerySet

from buttonmen.formats.duel import Duel
from games.models import Seat
from stats.models import Result


def win_rates(name: Literal["button__name", "player__username"]) -> QuerySet[Result, Any]:
    """Duels, as rows of `name`, `games`, `wins` and `rate` (a percentage), most played first."""
    return (
        Result.objects.filter(
            format=Duel.name, **{"for_buttons" if name == "button__name" else "for_player": True}
        )
        .exclude(**{name: None})
        .values(name=F(name))
        .annotate(games=Count("pk"), wins=Count("pk", filter=Q(outcome=Seat.Result.WON)))
        .annotate(rate=100.0 * F("wins") / F("games"))
        .order_by("-games", "-wins", "name")
    )
