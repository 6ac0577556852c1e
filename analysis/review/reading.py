"""The part of a game's log that the next slice of its review needs."""

from analysis.review.findings import MOST_MOVES, Excerpt, Findings, Logged
from buttonmen import storage
from games.models import Move

AT_A_TIME = 30


def excerpt(game: int, found: Findings) -> Excerpt:
    log = Move.objects.filter(game=game).order_by("version")
    length = min(log.count(), MOST_MOVES + 2)  # with the start, and one that shows there are more
    moves = list(map(_logged, log[max(found.read - 1, 0) : min(found.read + AT_A_TIME, length)]))
    return Excerpt(moves if found.read else [moves[0], *moves], length)  # the start follows itself


def _logged(move: Move) -> Logged:
    action = storage.load_action(move.stored_action) if move.stored_action else None
    return Logged(move.version, action, move.events, storage.load_position(move.stored_position))
