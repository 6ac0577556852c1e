"""Export a player's data in `stats`, and erase their name from it.

Deleting an account leaves its figures, since opponents' ratings were computed from them.
"""

from collections.abc import Sequence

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


def update_button_names(game: Game, seats: Sequence[Seat], **_: object) -> None:
    """Update the searchable names of a game's buttons, once a player's name is off them."""
    for seat in seats:
        result = Result.objects.filter(summary__game=game, seat=seat.number)
        result.update(played_as=fold(button_played(seat)))
