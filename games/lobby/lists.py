"""A player's games, sorted into the lists of the home page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, Sum

from accounts.models import Player
from games.models import Game, Seat
from games.models.games import GameQuerySet

SHOWN = 10  # of the lists that grow without end
UNDER_WAY = (Game.Status.FORMING, Game.Status.PLAYING)


@dataclass(frozen=True)
class Line:
    """A game as one line of a list, from one player's side."""

    game: Game
    own: Seat  # in someone else's open game, the seat on offer
    rival: Seat

    @classmethod
    def of(cls, game: Game, player: Player) -> "Line | None":
        """None for an open game that was filled between reading it and reading its seats."""
        own = next(iter(game.seats_of(player)), None) or game.seat_on_offer(player)
        if own is None:
            return None
        return cls(game, own, next(seat for seat in game.seats.all() if seat.team != own.team))

    @property
    def rounds(self) -> tuple[int, int] | None:
        """Rounds won and lost."""
        position = self.game.view_for([])
        if position is None or self.own.team is None or self.rival.team is None:
            return None
        return position.wins[self.own.team], position.wins[self.rival.team]


def lines(games: Iterable[Game], player: Player) -> list[Line]:
    return [line for game in games if (line := Line.of(game, player))]


def finished_games(player: Player) -> GameQuerySet:
    games = Game.objects.of(player).exclude(status__in=UNDER_WAY)
    unplayed = Q(ending=Game.Ending.WITHDRAWN)
    return games.exclude(unplayed).with_seats().order_by("-changed_at")


def open_games(player: Player) -> GameQuerySet:
    return Game.objects.open().exclude(host=player).with_seats().order_by("-changed_at")


def home_lists(player: Player) -> dict[str, object]:
    games = Game.objects.of(player).filter(status__in=UNDER_WAY)
    under_way = lines(games.with_seats().order_by("changed_at"), player)
    playing = [line for line in under_way if line.game.status == Game.Status.PLAYING]
    forming = [line for line in under_way if line.game.status == Game.Status.FORMING]
    finished = lines(finished_games(player)[: SHOWN + 1], player)
    joinable = lines(open_games(player)[: SHOWN + 1], player)
    return {
        "your_turn": [line for line in playing if line.own.is_awaited],
        "waiting": [line for line in playing if not line.own.is_awaited],
        "challenges": sorted(forming, key=lambda line: not line.own.is_awaited),
        "to_answer": sum(line.own.is_awaited for line in forming),
        "open": joinable[:SHOWN],
        "more_open": len(joinable) > SHOWN,
        "finished": finished[:SHOWN],
        "more_finished": len(finished) > SHOWN,
    }


def home_stamp(player: Player) -> str:
    """Differs whenever the lists of the home page would."""
    mine = Game.objects.of(player).aggregate(games=Count("pk"), changes=Sum("version"))
    joinable = Game.objects.open().aggregate(games=Count("pk"), ids=Sum("pk"))
    return "-".join(str(figure or 0) for figure in (*mine.values(), *joinable.values()))


def recent_rivals(player: Player) -> list[str]:
    seats = Seat.objects.filter(game__in=Game.objects.of(player), player__is_active=True)
    names = seats.exclude(player=player).order_by("-pk").values_list("player__username", flat=True)
    return list(dict.fromkeys(names[:100]))
