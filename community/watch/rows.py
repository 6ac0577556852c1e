"""The presenter for one game in a list of games to watch."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from buttonmen import Position
from buttonmen.english import listed_briefly
from community.watch.queries import is_live
from games.models import Game, Seat
from games.setup.seat_offers import line_up, seat_groups
from games.web.table.seat_panel import SeatPanel
from stats.counting.tally import pool_of
from stats.models import Rating

MAX_FACES = 2
MAX_PLAYERS_NAMED = 4


@dataclass(frozen=True)
class WatchRow:
    """A game from `public_games_under_way`, as a spectator sees it."""

    game: Game

    @property
    def is_live(self) -> bool:
        return is_live(self.game)

    @property
    def faces(self) -> list[str]:
        return [seat.portrait_url for seat in self.game.all_seats[:MAX_FACES]]

    @property
    def rivals(self) -> list[tuple[Seat, Rating | None]]:
        """Return the seats of a game for two, with their players' ratings."""
        seats = self.game.all_seats
        return [(seat, self._rating_of(seat)) for seat in seats] if len(seats) == 2 else []

    @property
    def players(self) -> str:
        """Return who plays against whom, as a phrase."""
        seats = self.game.all_seats
        if self.game.is_for_two:
            return " against ".join(seat.name for seat in seats)
        sides = []
        for side in seat_groups([seat.team for seat in seats]):
            names = dict.fromkeys(seats[number].name for number in side.numbers)
            sides.append((side, listed_briefly(names, MAX_PLAYERS_NAMED)))
        return line_up(sides)

    @property
    def buttons(self) -> str:
        """Return the buttons that are fighting now, as a phrase."""
        rules, seats = self.game.rules, self.game.all_seats
        names = [SeatPanel(seat, False, rules, self._position).button_name for seat in seats]
        if len(names) == 2:
            return " against ".join(names) if all(names) else "Choosing buttons"
        return listed_briefly(dict.fromkeys(names), MAX_PLAYERS_NAMED)

    @property
    def score(self) -> str:
        """Return the rounds won or knockouts, or "" unless there are two sides."""
        wins = self._position.wins if self._position else ()
        return "\N{EN DASH}".join(map(str, wins)) if len(wins) == 2 else ""

    @cached_property
    def _position(self) -> Position | None:
        return self.game.view_for([])

    def _rating_of(self, seat: Seat) -> Rating | None:
        pool = pool_of(len(self.game.all_seats))
        ratings = getattr(seat.player, "pool_ratings", ())
        return next((rating for rating in ratings if rating.pool == pool), None)
