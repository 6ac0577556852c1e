"""Load the part of a game's log that the next slice of its review needs."""

from analysis.review.results import MAX_REVIEWED_MOVES, LogExcerpt, LoggedMove, ReviewResults
from buttonmen import storage
from games.models import Move

MOVES_PER_EXCERPT = 30


def next_excerpt(game: int, so_far: ReviewResults) -> LogExcerpt:
    """Return the last move that was reviewed, and the next `MOVES_PER_EXCERPT`."""
    log = Move.objects.filter(game=game).order_by("version")
    # Two extra rows: the game's start, and one to show that there are more moves than the limit.
    length = min(log.count(), MAX_REVIEWED_MOVES + 2)
    rows = log[max(so_far.read - 1, 0) : min(so_far.read + MOVES_PER_EXCERPT, length)]
    moves = [_logged_move(row) for row in rows]
    # Rows are reviewed in overlapping pairs, so the very first is paired with itself.
    return LogExcerpt(moves if so_far.read else [moves[0], *moves], length)


def _logged_move(move: Move) -> LoggedMove:
    action = storage.load_action(move.stored_action) if move.stored_action else None
    return LoggedMove(
        move.version, action, move.events, storage.load_position(move.stored_position)
    )
