"""Everything that the table shows one viewer, drawn from that viewer's view of the position."""

from collections.abc import Iterator

from django.http import QueryDict
from django.utils.functional import cached_property

from buttonmen import Phase
from buttonmen.english import listed, listed_briefly
from games.models import Game, Move, Seat
from games.models.games import Viewer
from games.play.waiting_games import WaitingCounts, count_waiting
from games.web.table import sides_text
from games.web.table.beginner_hints import beginner_hint
from games.web.table.game_log import LogEntry, Sentence, log_entries, shown_moves
from games.web.table.last_move_marks import LastMoveMarks
from games.web.table.missed_moves import MissedMoves
from games.web.table.phase_controls import (
    AuxiliaryControls,
    InitiativeControls,
    PhaseControls,
    ReserveControls,
    RingControls,
    SizesControls,
)
from games.web.table.ring_layout import RingLayout
from games.web.table.seat_panel import SeatPanel
from games.web.table.skill_legend import LegendItem, legend_items
from games.web.table.turn_controls import TurnControls

_CONTROLS_BY_PHASE: dict[Phase, type[PhaseControls]] = {
    Phase.AUXILIARY: AuxiliaryControls,
    Phase.RESERVE: ReserveControls,
    Phase.RING: RingControls,
    Phase.BUTTON: PhaseControls,
    Phase.CHOOSE: SizesControls,
    Phase.INITIATIVE: InitiativeControls,
    Phase.ATTACK: TurnControls,
}


class TablePage:
    def __init__(self, game: Game, viewer: Viewer, sent: QueryDict | None = None) -> None:
        """`sent` is a form that was just refused, or an attack that a link suggests."""
        self.game = game
        self.viewer = viewer
        self.own = game.seats_of(viewer)
        self.position = game.view_for(self.own)
        self.sent = sent if sent and self._is_current(sent) else QueryDict()
        self.link_is_stale = bool(sent and "attackers" in sent and not self.sent)

    def _is_current(self, sent: QueryDict) -> bool:
        """Dice change places from move to move, so a stale form's picks would mislead."""
        return sent.get("version") == str(self.game.version)

    @cached_property
    def names(self) -> list[str]:
        return self.game.seat_names()

    @cached_property
    def seat_panels(self) -> list[SeatPanel]:
        """From the far side of the table to the near one, where the viewer or the host sits."""
        return sorted(self._seated, key=lambda corner: (corner.is_own, -corner.seat.number))

    @cached_property
    def _seated(self) -> list[SeatPanel]:
        return [
            SeatPanel(seat, seat in self.own, self.game.rules, self.position, self.last_move)
            for seat in self.game.all_seats
        ]

    @cached_property
    def ring(self) -> RingLayout | None:
        if self.position is None or len(self._seated) == 2:
            return None
        near = self.decision.number if self.decision else next((s.number for s in self.own), None)
        return RingLayout(self.position, self._seated, near)

    @cached_property
    def decision(self) -> PhaseControls | None:
        for seat in self.own:
            if self.position and seat.number in self.position.to_act:
                kind = _CONTROLS_BY_PHASE[self.position.phase]
                return kind(self.position, seat.number, self.names, self.sent)
        return None

    @property
    def resigning_seat(self) -> Seat | None:
        if self.game.status != Game.Status.PLAYING:
            return None
        return next((each.seat for each in self._seated if each.is_own and not each.left), None)

    @property
    def is_late(self) -> bool:
        return any(seat.is_late for seat in self.own)

    @property
    def has_left(self) -> bool:
        return bool(self.own) and all(each.left for each in self._seated if each.is_own)

    @cached_property
    def late_rivals(self) -> list[Seat]:
        return self.game.late_rivals_of(self.viewer)

    @property
    def late_names(self) -> str:
        return listed_briefly(dict.fromkeys(seat.name for seat in self.late_rivals))

    @property
    def claim_ends_game(self) -> bool:
        staying = (c.seat for c in self._seated if not c.left and c.seat not in self.late_rivals)
        broken = {seat.team for seat in self.late_rivals}
        return len({seat.team for seat in staying} - broken - {None}) < 2

    @property
    def claim_aborts(self) -> bool:
        return self.claim_ends_game and not self.game.is_contested

    @property
    def against(self) -> str:
        """Whom the viewer plays, in a few words."""
        teams = {seat.team for seat in self.own}
        seats = (each for each in self.game.all_seats if each.team not in (*teams, None))
        return listed_briefly(dict.fromkeys(seat.name for seat in seats))

    @property
    def others(self) -> list[str]:
        """Whom a player is at the table with, less computers and any who have left the site."""
        people = (seat for seat in self.game.all_seats if not seat.is_computer)
        seats = (seat for seat in people if self.own and seat not in self.own)
        return list(dict.fromkeys(s.name for s in seats if s.player and s.player.is_active))

    @property
    def are_all_present(self) -> bool:
        """Nobody's account has been closed."""
        return all(seat.player and seat.player.is_active for seat in self.game.all_seats)

    @property
    def decision_id(self) -> str:
        """The same for as long as the viewer faces the same decision."""
        return "-".join(f"{seat.number}-{seat.awaited_since}" for seat in self.own)

    @property
    def picked_attackers(self) -> list[str]:
        return self.sent.getlist("attackers")

    @property
    def picked_targets(self) -> list[str]:
        return self.sent.getlist("targets")

    @property
    def rival(self) -> Seat:
        return self.seat_panels[0].seat

    @cached_property
    def headline(self) -> str:
        """Where the game stands, in a few words."""
        if self.decision:
            as_whom = f" as {self.game.part_of(self._seated[self.decision.number].seat)}"
            return "Your turn" + as_whom * (len(self.own) > 1)
        seats = self.game.all_seats
        match self.game.status:
            case Game.Status.PLAYING if self.has_left:
                return "You have left this game"
            case Game.Status.PLAYING:
                awaited = dict.fromkeys(each.seat.name for each in self.seat_panels if each.to_act)
                return f"Waiting for {listed_briefly(awaited)}"
            case Game.Status.FINISHED:
                winners = [seat for seat in seats if seat.result == Seat.Result.WON]
                return self._result(winners) + " by forfeit" * self.game.is_forfeit
            case Game.Status.ABORTED:
                return "Aborted"
        return "Not started"

    def _result(self, winners: list[Seat]) -> str:
        if any(seat in self.own for seat in winners):
            return "You win"
        names = list(dict.fromkeys(seat.name for seat in winners))
        return f"{listed(names)} win{'s' * (len(names) == 1)}" if names else "A draw"

    @cached_property
    def _moves(self) -> list[Move]:
        """Read once, and only if something is asked of them."""
        return shown_moves(self.game)

    @cached_property
    def log(self) -> list[LogEntry]:
        return log_entries(self.game, self._moves)

    @cached_property
    def last_move(self) -> LastMoveMarks:
        def moves() -> Iterator[Move]:
            """Mail never asks for them, so it need not even build the query."""
            yield from self._moves

        return LastMoveMarks(moves())

    @cached_property
    def recap(self) -> MissedMoves:
        return MissedMoves(self.log, self.own)

    @cached_property
    def latest(self) -> list[Sentence]:
        return self.recap.latest

    @cached_property
    def decided(self) -> str:
        winner = sides_text.certain_winner(self.position) if self.position else None
        if winner is None:
            return ""
        leader = "you" if self._seated[winner].is_own else self.names[winner]
        return f"This round is decided: {leader} cannot be caught."

    @cached_property
    def hint(self) -> str:
        player = self.own[0].player if self.own else None
        if player and player.wants_hints and self.position and not self.game.is_over:
            return beginner_hint(self.position, self.own[0].number, self.decision)
        return ""

    @cached_property
    def waiting(self) -> WaitingCounts | None:
        """Only for a viewer with a seat."""
        player = self.own[0].player if self.own else None
        return count_waiting(player, besides=self.game.pk) if player else None

    @property
    def other_turns(self) -> int:
        """In how many other games it is the viewer's turn."""
        return self.waiting.turns if self.waiting else 0

    @cached_property
    def legend(self) -> list[LegendItem]:
        return legend_items(self.seat_panels)
