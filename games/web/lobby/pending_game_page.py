"""The presenter for a game that has not started, used by its page and its invitation mails."""

from copy import copy
from functools import cached_property

from django.conf import settings

from buttonmen.english import listed_briefly
from games.models import Game, Seat
from games.models.games import Viewer
from games.setup import seat_offers
from games.web.table.seat_panel import SeatPanel
from games.web.table.skill_legend import LegendItem, legend_items


class PendingGamePage:
    """A game that has not started, as one viewer sees it.

    `own` are the viewer's seats, and `kept` are those that they have yet to accept.
    """

    def __init__(self, game: Game, viewer: Viewer, key: str = "") -> None:
        """`key` is the key of the challenge link that the viewer followed, if any."""
        self.game, self.viewer, self.key = game, viewer, key
        self.own = game.seats_of(viewer)
        self.kept = seat_offers.reserved_for(game, viewer)
        self.is_host = viewer.pk == game.host_id
        self.seats = [self._as_shown(seat) for seat in game.all_seats]

    def _as_shown(self, seat: Seat) -> Seat:
        """Return a copy of the seat for this viewer. The game may be shown to another next."""
        shown = copy(seat)
        if seat in self.own:
            shown.reveal()
        elif seat.is_open:
            shown.vacancy = self._vacancy
        return shown

    @cached_property
    def is_admitted(self) -> bool:
        """Return True if the viewer is in the game, or is allowed to take an open seat."""
        return self.game.includes(self.viewer) or seat_offers.may_join(
            self.game, self.viewer, self.key
        )

    @property
    def needs_account(self) -> bool:
        """Return True if the viewer is a guest with no seat, who must sign up to take one."""
        if self.own or not (self.viewer.is_authenticated and self.viewer.is_guest):
            return False
        return not self.key or seat_offers.needs_account(self.game, self.viewer)

    @property
    def _vacancy(self) -> str:
        """Return the label shown in place of a name on an open seat."""
        if not self.is_admitted:
            return "Reserved"
        if not self.game.is_for_two:
            return "Open"
        if self.key:
            return "You"
        return "Your friend" if self.game.link_key else Seat.vacancy

    @property
    def link(self) -> str:
        """Return the challenge link, only for the host and while a seat is open."""
        is_usable = self.game.link_key and self.open_seats and not self.game.is_over
        return settings.SITE_URL + self.game.link if self.is_host and is_usable else ""

    @cached_property
    def seat_panels(self) -> list[SeatPanel]:
        return [SeatPanel(seat, seat in self.own, self.game.rules, None) for seat in self.seats]

    @property
    def face_off(self) -> list[SeatPanel]:
        """Return a duel's two seats from top to bottom. The viewer's or the host's is last."""
        if self.key:
            return sorted(self.seat_panels, key=lambda panel: panel.seat.is_open)
        host = self.game.host_id
        return sorted(self.seat_panels, key=lambda each: (each.is_own, each.seat.player_id == host))

    @property
    def sides(self) -> list[tuple[seat_offers.SeatGroup, list[Seat]]]:
        """Return the seats, grouped by team."""
        sides = seat_offers.seat_groups([seat.team for seat in self.seats])
        return [(side, [self.seats[number] for number in side.numbers]) for side in sides]

    @property
    def open_seats(self) -> int:
        """Return the number of open seats, or 0 if the viewer may not take one."""
        count = sum(seat.is_open for seat in self.seats)
        return count if count and self.is_admitted else 0

    @property
    def may_leave(self) -> bool:
        return bool(self.own) and not (self.is_host and self.game.is_for_two)

    @property
    def headline(self) -> str:
        """Return the game's status in a few words, such as "Ann challenges you"."""
        host = self.game.host
        is_for_others = seat_offers.is_hosted_for_others(self.game)
        if self.game.ending == Game.Ending.WITHDRAWN:
            was_playing = self.game.is_for_two and not is_for_others
            return f"{host} withdrew" if was_playing else f"{host} cancelled the game"
        if self.game.ending == Game.Ending.DECLINED:
            return f"{seat_offers.decliner(self.game).name} declined"
        if self.kept and is_for_others:
            return f"{host} invites you to play {self.seats[1 - self.kept[0].number].name}"
        if self.kept and self.is_host:
            return "Take your seat" + "s" * (len(self.kept) > 1)
        if self.kept or self.key:
            asks = "challenges" if self.game.is_for_two else "invites"
            return f"{host} {asks} you" + " again" * bool(self.game.rematch_of_id)
        if self.link:
            return "Send your link"
        if self.open_seats and not self.game.link_key:
            return "Open game"
        if any(seat.is_open for seat in self.seats):
            return "Waiting for " + ("a player" if self.game.is_for_two else "players")
        awaited = dict.fromkeys(seat.name for seat in self.seats if not seat.taken)
        return f"Waiting for {listed_briefly(awaited)}"

    @property
    def role(self) -> str:
        """Return the viewer's role as a phrase to follow "You would"."""
        team = self.own[0].team
        if team is None:
            return "be the referee"
        team_seats = [seat for seat in self.seats if seat.team == team]
        if len(team_seats) == 1:
            return "fight for yourself"
        if team_seats == self.own:
            return f"play all of Team {team + 1}"
        return f"play for Team {team + 1}"

    @property
    def length(self) -> str:
        """Return a sentence that says when the game ends."""
        rules, buttons = self.game.rules, self.game.buttons_each
        match rules.format:
            case "duel" if rules.has_handicap:
                return "The first to win their own number of rounds takes the game."
            case "duel":
                wins = rules.wins_needed[0]
                return f"The first to win {wins} round{'s' * (wins > 1)} takes the game."
            case "royale":
                goal = "" if rules.knockouts else ", and the last one standing wins"
                return f"Each player brings {buttons} buttons{goal}."
            case "chaos":
                return f"It is one round, for {len(self.seats)} players."
        return f"The match is {rules.rounds} round{'s' * (rules.rounds > 1)}."

    @property
    def legend(self) -> list[LegendItem]:
        """Return the skills to explain. Only a duel shows its dice before it starts."""
        return legend_items(self.seat_panels) if self.game.format.name == "duel" else []
