"""Add up games in memory: one game at a time as they finish, or all of them in a rebuild."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from operator import add
from typing import NamedTuple

from games.models import Seat
from stats.counting import ratings
from stats.counting.game_summaries import RoundSummary
from stats.models import (
    ButtonMonth,
    ButtonTotal,
    FaceTotal,
    InitiativeTotal,
    MatchUpTotal,
    PlayerMonth,
    Pool,
    Rating,
    SizeTotal,
)
from stats.models.totals import Total

Key = tuple[object, ...]
Counts = tuple[int, ...]

TOTAL_MODELS: tuple[type[Total], ...] = (
    *(ButtonTotal, ButtonMonth, MatchUpTotal, SizeTotal, InitiativeTotal),
    *(FaceTotal, PlayerMonth),
)

_COUNTS_BY_OUTCOME: dict[str, Counts] = {
    Seat.Result.WON: (1, 1, 0),
    Seat.Result.DRAWN: (1, 0, 1),
    Seat.Result.LOST: (1, 0, 0),
}
_COLUMN_BY_OUTCOME: dict[str, int] = {
    Seat.Result.WON.value: 0,
    Seat.Result.DRAWN.value: 1,
    Seat.Result.LOST.value: 2,
}


class GameFacts(NamedTuple):
    """The counted columns of a game's summary. A million model instances would be too slow."""

    id: int
    format: str
    finished_at: datetime
    rated: bool
    for_buttons: bool
    rolls: dict[str, list[int]]


class SeatFacts(NamedTuple):
    """The counted columns of one seat's result."""

    team: int
    outcome: str
    player_id: int
    button_id: int | None
    opposing_button_id: int | None
    rounds: list[RoundSummary]


class Tally:
    """The totals and ratings that result from the games added to it."""

    def __init__(self, known: Iterable[Rating] = ()) -> None:
        """Start the totals from zero, and the ratings from those that are `known`."""
        self.ratings = {(rating.player_id, rating.pool): rating for rating in known}
        # Wins, draws and losses by key. Adding 1 to one is much quicker than adding `Counts`.
        self._records: dict[type[Total], dict[Key, list[int]]] = {
            total: defaultdict(lambda: [0, 0, 0]) for total in TOTAL_MODELS
        }
        self._player_months: dict[Key, Counts] = {}
        self._faces: dict[str, list[int]] = {}

    def add(self, game: GameFacts, seats: Sequence[SeatFacts]) -> None:
        """Add one game to the counts of faces, the buttons' totals and the ratings."""
        month = game.finished_at.astimezone(UTC).date().replace(day=1)
        for size, faces in game.rolls.items():
            so_far = self._faces.get(size)
            self._faces[size] = list(map(add, so_far, faces)) if so_far else faces
        if game.for_buttons:
            for seat in seats:
                if seat.button_id:
                    self._add_button(game.format, month, seat)
        if game.rated:
            self._rate(game, month, seats)

    def rows_for(self, total: type[Total]) -> dict[Key, Counts]:
        """Return the counts for one model of totals, by the values of its `KEY`."""
        if total is PlayerMonth:
            return self._player_months
        if total is FaceTotal:
            return {
                (int(size), face): (rolls,)
                for size, faces in self._faces.items()
                for face, rolls in enumerate(faces, 1)
                if rolls
            }
        return {
            key: (wins + draws + losses, wins, draws)
            for key, (wins, draws, losses) in self._records[total].items()
        }

    def _add_button(self, format: str, month: date, seat: SeatFacts) -> None:
        """Add one seat's game and rounds to the totals of its button."""
        button, column, records = seat.button_id, _COLUMN_BY_OUTCOME[seat.outcome], self._records
        records[ButtonTotal][format, button][column] += 1
        records[ButtonMonth][format, month, button][column] += 1
        if seat.opposing_button_id:
            records[MatchUpTotal][button, seat.opposing_button_id][column] += 1
        for outcome, initiative, sizes in seat.rounds:
            records[InitiativeTotal][button, initiative][_COLUMN_BY_OUTCOME[outcome]] += 1
            for die, size in sizes:
                records[SizeTotal][button, die, size][_COLUMN_BY_OUTCOME[outcome]] += 1

    def _rate(self, game: GameFacts, month: date, seats: Sequence[SeatFacts]) -> None:
        """Update the players' ratings and monthly totals for one rated game."""
        pool = pool_of(len(seats))
        players = [self._get_or_start_rating(seat.player_id, pool) for seat in seats]
        before = [rating.rating for rating in players]
        teams: dict[tuple[int, str], list[Rating]] = defaultdict(list)
        for seat, rating in zip(seats, players, strict=True):
            teams[seat.team, seat.outcome].append(rating)
        ratings.update_ratings(
            list(teams.values()), [outcome for _, outcome in teams], game.finished_at
        )
        for seat, rating, was in zip(seats, players, before, strict=True):
            key, counts = (
                (pool, month, seat.player_id),
                (*_COUNTS_BY_OUTCOME[seat.outcome], rating.rating - was),
            )
            so_far = self._player_months.get(key)
            self._player_months[key] = tuple(map(add, so_far, counts)) if so_far else counts

    def _get_or_start_rating(self, player_id: int, pool: str) -> Rating:
        if (player_id, pool) not in self.ratings:
            self.ratings[player_id, pool] = ratings.new_rating(player_id, pool)
        return self.ratings[player_id, pool]


def pool_of(seats: int) -> str:
    """Return the rating pool for a game with this many seats."""
    return Pool.DUEL.value if seats == 2 else Pool.TEAM.value
