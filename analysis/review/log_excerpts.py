"""Load the part of a game's log that the next slice of its review needs."""

from analysis.review.results import MAX_REVIEWED_MOVES, LogExcerpt, LoggedMove, ReviewResults
from buttonmen import storage
from games.models import Move

MOVES_PER_EXCERPT = 30


def next_excerpt(game: int, found: ReviewResults) -> LogExcerpt:
    """Return the last move that was reviewed, and the next `MOVES_PER_EXCERPT`."""
    log = Move.objects.filter(game=game).order_by("version")
    length = min(
        log.count(), MAX_REVIEWED_MOVES + 2
    )  # with the start, and one that shows there are more
    moves = list(
        map(_logged_move, log[max(found.read - 1, 0) : min(found.read + MOVES_PER_EXCERPT, length)])
    )
    return LogExcerpt(
        moves if found.read else [moves[0], *moves], length
    )  # the start follows itself


def _logged_move(move: Move) -> LoggedMove:
    action = storage.load_action(move.stored_action) if move.stored_action else None
    return LoggedMove(
        move.version, action, move.events, storage.load_position(move.stored_position)
    )
