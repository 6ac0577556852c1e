"""A player's games, sorted into the lists of the home page."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Count, Q, Sum

from accounts.models import Player
from buttonmen import Position
from buttonmen.words import listed
from games.lobby import seating
from games.models import Game, Seat
from games.models.games import GameQuerySet

SHOWN = 10  # of the lists that grow without end
NAMED = 3  # players in a line, before it says how many more
UNDER_WAY = (Game.Status.FORMING, Game.Status.PLAYING)


@dataclass(frozen=True)
class Line:
    """A game as one line of a list, from one player's side."""

    game: Game
    player: Player
    own: list[Seat]  # none in someone else's open game, or for a host who has stood up

    @property
    def seat(self) -> Seat | None:
        """Their first, or else the one that they would be given."""
        return next(iter(self.own or self.open_seats), None)

    @property
    def open_seats(self) -> list[Seat]:
        return [seat for seat in self.game.seats.all() if seat.is_open]

    @property
    def seats_left(self) -> int:
        """0 where it goes without saying."""
        return 0 if self.game.is_for_two else len(self.open_seats)

    @property
    def rival(self) -> Seat:
        """The seat whose badge stands for the game."""
        others = [seat for seat in self.game.seats.all() if seat != self.seat]
        teams = {None, *(seat.team for seat in self.own)}
        return min(others, key=lambda seat: (seat.team in teams, not seat.stored_buttons))

    @property
    def title(self) -> str:
        if self.game.is_for_two:
            return "Your open game" if self.rival.is_open else self.rival.name
        return self.game.format.title

    @property
    def company(self) -> str:
        """Who plays, team by team."""
        seats = self.game.seats.all()
        sides = [
            (side, self._names(seats[number] for number in side.numbers))
            for side in seating.sides([seat.team for seat in seats])
        ]
        if not sides[0][0].is_team:
            return sides[0][1]
        sides.sort(key=lambda each: not any(seat.number in each[0].numbers for seat in self.own))
        teams = " against ".join(names for side, names in sides if side.is_team)
        return teams + "".join(f". Referee: {names}" for side, names in sides if not side.is_team)

    def _names(self, seats: Iterable[Seat]) -> str:
        players = dict.fromkeys(seat.player for seat in seats if seat.player)
        names = ["You"] * (self.player in players) + [str(p) for p in players if p != self.player]
        if len(names) > NAMED + 1:
            names[NAMED:] = [f"{len(names) - NAMED} others"]
        return listed(names) if names else "Anyone"

    @property
    def is_awaited(self) -> bool:
        if self.game.status == Game.Status.FORMING:
            return not all(seat.taken for seat in self.own)
        return any(seat.is_awaited for seat in self.own)

    @cached_property
    def position(self) -> Position | None:
        return self.game.view_for([])

    @property
    def has_left(self) -> bool:
        """The game goes on without them."""
        position = self.position
        return position is not None and all(position.seats[each.number].left for each in self.own)

    @property
    def deadline(self) -> datetime | None:
        """Their own if they must act, or else the first that anyone has."""
        seats = self.own if self.is_awaited else self.game.seats.all()
        return min((seat.deadline for seat in seats if seat.deadline), default=None)

    @property
    def away(self) -> list[Player]:
        """Those in it who are on vacation."""
        players = dict.fromkeys(seat.player for seat in self.game.seats.all())
        return [each for each in players if each and each.is_on_vacation and not self.game.is_over]

    @property
    def tally(self) -> tuple[int, int] | None:
        """Rounds or knockouts, their side's first. None unless there are two sides."""
        position = self.position
        if position is None or len(position.wins) != 2:
            return None
        team = self.own[0].team or 0
        return position.wins[team], position.wins[1 - team]


def lines(games: Iterable[Game], player: Player) -> list[Line]:
    """Less any open game that was filled between reading it and reading its seats."""
    found = (Line(game, player, game.seats_of(player)) for game in games)
    return [line for line in found if line.seat or _is_hosting(line)]


def _is_hosting(line: Line) -> bool:
    return line.game.host_id == line.player.pk and line.game.status == Game.Status.FORMING


def _own_games(player: Player) -> GameQuerySet:
    return Game.objects.of(player) | Game.objects.filter(host=player, status=Game.Status.FORMING)


def finished_games(player: Player) -> GameQuerySet:
    games = Game.objects.of(player).exclude(status__in=UNDER_WAY)
    unplayed = Q(ending=Game.Ending.WITHDRAWN)
    return games.exclude(unplayed).with_seats().order_by("-changed_at")


def open_games(player: Player) -> GameQuerySet:
    games = Game.objects.open().exclude(pk__in=_own_games(player))
    return games.with_seats().order_by("-changed_at")


def _urgency(line: Line) -> tuple[bool, datetime]:
    return line.deadline is None, line.deadline or line.game.changed_at


def home_lists(player: Player) -> dict[str, object]:
    games = _own_games(player).filter(status__in=UNDER_WAY)
    under_way = lines(games.with_seats().order_by("changed_at"), player)
    playing = [line for line in under_way if line.game.status == Game.Status.PLAYING]
    playing = [line for line in playing if not line.has_left]
    forming = [line for line in under_way if line.game.status == Game.Status.FORMING]
    finished = lines(finished_games(player)[: SHOWN + 1], player)
    joinable = lines(open_games(player)[: SHOWN + 1], player)
    return {
        "your_turn": sorted((line for line in playing if line.is_awaited), key=_urgency),
        "waiting": [line for line in playing if not line.is_awaited],
        "challenges": sorted(forming, key=lambda line: not line.is_awaited),
        "to_answer": sum(line.is_awaited for line in forming),
        "open": joinable[:SHOWN],
        "more_open": len(joinable) > SHOWN,
        "finished": finished[:SHOWN],
        "more_finished": len(finished) > SHOWN,
    }


def home_stamp(player: Player) -> str:
    """Differs whenever the lists of the home page would."""
    mine = _own_games(player).aggregate(games=Count("pk"), changes=Sum("version"))
    joinable = Game.objects.open().aggregate(
        games=Count("pk"), ids=Sum("pk"), changes=Sum("version")
    )
    return "-".join(str(figure or 0) for figure in (*mine.values(), *joinable.values()))


def recent_rivals(player: Player) -> list[str]:
    seats = Seat.objects.filter(game__in=Game.objects.of(player), player__is_active=True)
    names = seats.exclude(player=player).order_by("-pk").values_list("player__username", flat=True)
    return list(dict.fromkeys(names[:100]))
