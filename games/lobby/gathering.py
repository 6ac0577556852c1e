"""A game that has not started, as its page and its invitations show it to one person."""

from functools import cached_property

from buttonmen.words import listed
from games.lobby import seating
from games.models import Game, Seat
from games.models.games import Viewer
from games.table.corner import Corner
from games.table.legend import Explanation, explanations


class Gathering:
    def __init__(self, game: Game, viewer: Viewer) -> None:
        self.game = game
        self.seats = list(game.seats.all())
        self.own = game.seats_of(viewer)
        self.kept = seating.kept_for(game, viewer)
        self.is_host = viewer.pk == game.host_id

    @cached_property
    def corners(self) -> list[Corner]:
        return [Corner(seat, seat in self.own, self.game.rules, None) for seat in self.seats]

    @property
    def face_off(self) -> list[Corner]:
        """A duel's far corner, then the near one, where the viewer or the host sits."""
        return sorted(self.corners, key=lambda corner: (corner.is_own, -corner.seat.number))

    @property
    def sides(self) -> list[tuple[seating.Side, list[Seat]]]:
        sides = seating.sides([seat.team for seat in self.seats])
        return [(side, [self.seats[number] for number in side.numbers]) for side in sides]

    @property
    def open_seats(self) -> int:
        return sum(seat.is_open for seat in self.seats)

    @property
    def may_leave(self) -> bool:
        return bool(self.own) and not (self.is_host and self.game.is_for_two)

    @property
    def headline(self) -> str:
        host = self.game.host
        if self.game.ending == Game.Ending.WITHDRAWN:
            return f"{host} withdrew" if self.game.is_for_two else f"{host} cancelled the game"
        if self.game.ending == Game.Ending.DECLINED:
            return f"{next(seat.name for seat in self.seats if seat.player != host)} declined"
        if self.kept and self.is_host:
            return "Take your seat" + "s" * (len(self.kept) > 1)
        if self.kept:
            return f"{host} {'challenges' if self.game.is_for_two else 'invites'} you"
        if self.open_seats:
            return "Open game"
        awaited = dict.fromkeys(seat.name for seat in self.seats if not seat.taken)
        return f"Waiting for {listed(awaited) if len(awaited) <= 3 else f'{len(awaited)} players'}"

    @property
    def role(self) -> str:
        """What the viewer's seats make them, to follow "You would"."""
        team = self.own[0].team
        if team is None:
            return "be the referee"
        mates = [seat for seat in self.seats if seat.team == team]
        if len(mates) == 1:
            return "fight for yourself"
        if mates == self.own:
            return f"play all of Team {team + 1}"
        return f"play for Team {team + 1}"

    @property
    def length(self) -> str:
        """When the game ends, in a sentence."""
        rules, buttons = self.game.rules, self.game.buttons_each
        match rules.format:
            case "duel":
                wins = rules.wins_needed[self.own[0].number if self.own else 0]
                return f"The first to win {wins} round{'s' * (wins > 1)} takes the game."
            case "royale":
                goal = "" if rules.knockouts else ", and the last one standing wins"
                return f"Each player brings {buttons} buttons{goal}."
            case "chaos":
                return f"It is one round, for {len(self.seats)} players."
        return f"The match is {rules.rounds} round{'s' * (rules.rounds > 1)}."

    @property
    def legend(self) -> list[Explanation]:
        """Only a duel shows its dice before it starts."""
        return explanations(self.corners) if self.game.format.name == "duel" else []
