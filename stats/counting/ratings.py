"""Update players' ratings after a rated game.

This is Weng and Lin's Plackett-Luce update, for first place only. Our games have no second place,
and rating several losers as tied for one would reward the weakest of them.
"""

from collections.abc import Sequence
from datetime import datetime
from math import exp, sqrt

from games.models import Seat
from stats.models import Rating

# Near to Elo's scale, on which a lead of 400 points means odds of ten to one.
POINTS_PER_MU = 30
MAX_HISTORY_POINTS = 128

INITIAL_MU = 25.0
INITIAL_SIGMA = INITIAL_MU / 3
LUCK_VARIANCE = (INITIAL_SIGMA / 2) ** 2  # of a team's play in one game
DRIFT_VARIANCE = (INITIAL_SIGMA / 100) ** 2  # added before each game, so that no rating freezes


def new_rating(player_id: int, pool: str) -> Rating:
    return Rating(player_id=player_id, pool=pool, mu=INITIAL_MU, sigma=INITIAL_SIGMA)


def update_ratings(
    teams: Sequence[Sequence[Rating]], outcomes: Sequence[str], when: datetime
) -> None:
    """Change the ratings in place. A loser's never rises, and a winner's never falls.

    Each team moves by its share of first place, less the chance that it had of winning.
    """
    variances = [sum(map(_variance, team)) for team in teams]
    spread = sqrt(sum(variances) + len(teams) * LUCK_VARIANCE)
    weights = [exp(sum(each.mu for each in team) / spread) for team in teams]
    sharing_first = sum(outcome != Seat.Result.LOST for outcome in outcomes)
    for team, outcome, variance, weight in zip(teams, outcomes, variances, weights, strict=True):
        chance = weight / sum(weights)
        share = 0 if outcome == Seat.Result.LOST else 1 / sharing_first
        information = chance * (1 - chance) * sqrt(variance) / spread**3
        for rating in team:
            own = _variance(rating)
            rating.mu += own * (share - chance) / spread
            rating.sigma = sqrt(own * (1 - own * information))
            _count_game(rating, outcome)
            _add_to_history(rating, when)


def _variance(rating: Rating) -> float:
    """Return the rating's variance, with the drift that is added before each game."""
    return rating.sigma**2 + DRIFT_VARIANCE


def _count_game(rating: Rating, outcome: str) -> None:
    """Update the displayed rating, the counts of games and the provisional flag, in place."""
    rating.rating = Rating.FIRST + round(POINTS_PER_MU * (rating.mu - INITIAL_MU))
    rating.games += 1
    rating.wins += outcome == Seat.Result.WON
    rating.draws += outcome == Seat.Result.DRAWN
    rating.provisional = rating.games < Rating.PROVISIONAL_GAMES


def _add_to_history(rating: Rating, when: datetime) -> None:
    """Append the rating to its history, which keeps the latest game and every nth.

    n doubles each time that the history fills.
    """
    stride = 1 << ((rating.games - 1) // MAX_HISTORY_POINTS).bit_length()
    history = rating.history
    if history and history[-1][0] % stride:
        history.pop()
    if len(history) >= MAX_HISTORY_POINTS:
        history[:] = [point for point in history if point[0] % stride == 0]
    history.append([rating.games, int(when.timestamp()), rating.rating])
