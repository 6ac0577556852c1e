"""Puzzle ratings. A try is rated as a duel between the player and the puzzle."""

from django.utils import timezone

from games.models import Seat
from learning.models import PuzzleRating, StoredPuzzle
from stats.counting.ratings import INITIAL_MU, INITIAL_SIGMA, POINTS_PER_MU, update_ratings
from stats.models import Rating

# A puzzle starts with an estimate of its difficulty, so it is less in doubt than a new player.
PUZZLE_SIGMA = INITIAL_SIGMA / 2


def new_rating(player_id: int | None = None) -> PuzzleRating:
    return PuzzleRating(player_id=player_id, mu=INITIAL_MU, sigma=INITIAL_SIGMA)


def points_of(mu: float) -> int:
    """Return a rating on the scale that players see."""
    return Rating.FIRST + round(POINTS_PER_MU * (mu - INITIAL_MU))


def mu_of(points: int) -> float:
    return INITIAL_MU + (points - Rating.FIRST) / POINTS_PER_MU


def shown(rating: PuzzleRating) -> str:
    """Return the rating as text, with a question mark while it is provisional."""
    return f"{points_of(rating.mu)}{'?' * (rating.tries < Rating.PROVISIONAL_GAMES)}"


def rate(rating: PuzzleRating, puzzle: StoredPuzzle, is_solved: bool) -> int:
    """Change both ratings in place, and return the points that the player gained."""
    own, other = (Rating(mu=each.mu, sigma=each.sigma) for each in (rating, puzzle))
    outcomes = [Seat.Result.WON, Seat.Result.LOST]
    update_ratings([[own], [other]], outcomes if is_solved else outcomes[::-1], timezone.now())
    change = points_of(own.mu) - points_of(rating.mu)
    rating.mu, rating.sigma, rating.tries = own.mu, own.sigma, rating.tries + 1
    puzzle.mu, puzzle.sigma = other.mu, other.sigma
    return change
