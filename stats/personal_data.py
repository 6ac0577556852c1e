"""Export a player's data in `stats`, and erase their name from it.

Deleting an account leaves its figures, since opponents' ratings were computed from them.
"""

from accounts.models import Player
from accounts.personal_data.export import Sections, fields_of
from buttonmen.catalogue import fold
from games.models import Game, Seat
from stats.counting.game_summaries import button_played
from stats.models import PlayerMonth, Result


def export(player: Player, **_: object) -> Sections:
    """Return the player's ratings and results, for the download of their data."""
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


def forget(player: Player, old_name: str, **_: object) -> None:
    """Update the searchable names of workshop buttons that were named after a deleted player.

    `games` has just renamed them in the seats.
    """
    namesakes = Result.objects.filter(
        summary__game__in=Game.objects.including(player), played_as__contains=fold(old_name)
    )
    for pk, game, number in namesakes.values_list("pk", "summary__game", "seat"):
        name = button_played(Seat.objects.get(game=game, number=number))
        Result.objects.filter(pk=pk).update(played_as=fold(name))
