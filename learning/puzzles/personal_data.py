"""Export and erase a player's tries at puzzles, their rating, and puzzles from their mistakes."""

from django.db.models import F

from accounts.models import Player
from accounts.personal_data.export import Sections
from learning.models import GameSearch, PuzzleRating, PuzzleTry, StoredPuzzle
from learning.puzzles import ratings


def export(player: Player, **_: object) -> Sections:
    """Return the player's puzzle data, for the download. It holds no answer that they lack."""
    tries = (
        PuzzleTry.objects.filter(player=player)
        .order_by("pk")
        .values(
            "day",
            "is_solved",
            "rating_change",
            "tried_at",
            key=F("puzzle__key"),
            move=F("stored_action"),
        )
    )
    return {
        "puzzle_tries": list(tries),
        "puzzle_rating": [
            {"rating": ratings.points_of(each.mu), "rated_tries": each.tries}
            for each in PuzzleRating.objects.filter(player=player)
        ],
        "puzzles_from_mistakes": list(
            StoredPuzzle.objects.filter(owner=player).order_by("pk").values("key", "game")
        ),
        "games_searched": list(
            GameSearch.objects.filter(player=player).order_by("pk").values("game", "asked_at")
        ),
    }


def forget(player: Player, **_: object) -> None:
    GameSearch.objects.filter(
        player=player
    ).delete()  # first, so that no search adds a puzzle afterwards
    PuzzleTry.objects.filter(player=player).delete()
    StoredPuzzle.objects.filter(owner=player).delete()
    PuzzleRating.objects.filter(player=player).delete()
