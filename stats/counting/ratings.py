"""How a rated game moves its players' ratings."""

from collections.abc import Sequence
from datetime import datetime
from typing import Self

from openskill.models import PlackettLuce, PlackettLuceRating

from games.models import Seat
from stats.models import Rating

# Near to Elo's scale, on which a lead of 400 points means odds of ten to one.
POINTS_PER_MU = 30
LONGEST_HISTORY = 128

_MODEL = PlackettLuce()


class _Disposable(list[list[PlackettLuceRating]]):
    """openskill copies teams so as not to change them, which takes longer than rating them."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


def newcomer(player_id: int, pool: str) -> Rating:
    return Rating(player_id=player_id, pool=pool, mu=_MODEL.mu, sigma=_MODEL.sigma)


def rate(teams: Sequence[Sequence[Rating]], outcomes: Sequence[str], when: datetime) -> None:
    """Changes the ratings in place. Teams with the same outcome have tied."""
    before = _Disposable([_MODEL.rating(each.mu, each.sigma) for each in team] for team in teams)
    after = _MODEL.rate(before, ranks=[int(outcome == Seat.Result.LOST) for outcome in outcomes])
    for team, skills, outcome in zip(teams, after, outcomes, strict=True):
        for rating, skill in zip(team, skills, strict=True):
            rating.mu, rating.sigma = skill.mu, skill.sigma
            rating.rating = Rating.FIRST + round(POINTS_PER_MU * (skill.mu - _MODEL.mu))
            rating.games += 1
            rating.wins += outcome == Seat.Result.WON
            rating.draws += outcome == Seat.Result.DRAWN
            rating.provisional = rating.games < Rating.PROVISIONAL_GAMES
            _remember(rating, when)


def _remember(rating: Rating, when: datetime) -> None:
    """Keeps the latest game and every nth, where n doubles each time that the history fills."""
    stride = 1 << ((rating.games - 1) // LONGEST_HISTORY).bit_length()
    history = rating.history
    if history and history[-1][0] % stride:
        history.pop()
    if len(history) >= LONGEST_HISTORY:
        history[:] = [point for point in history if point[0] % stride == 0]
    history.append([rating.games, int(when.timestamp()), rating.rating])
