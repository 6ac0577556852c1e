"""A player's copy of what `stats` holds about them.

Deletion leaves all of it, since it holds no name and opponents' ratings were worked out from it.
"""

from accounts.leaving.export import Sections, fields_of
from accounts.models import Player
from stats.models import PlayerMonth, Result


def export(player: Player, **_: object) -> Sections:
    months = PlayerMonth.objects.filter(player=player).order_by("month", "pool")
    results = Result.objects.filter(player=player).order_by("finished_at", "pk")
    return {
        "ratings": [
            fields_of(each, "pool", "rating", "mu", "sigma", "games", "wins", "draws", "points")
            for each in player.ratings.order_by("pool")
        ],
        "months": list(months.values("pool", "month", "games", "wins", "draws", "change")),
        "results": [
            {"game": each.summary.game_id} | fields_of(each, "seat", "outcome", "rounds")
            for each in results.select_related("summary").defer("summary__rolls")
        ],
    }
