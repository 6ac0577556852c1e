"""Everything that the table shows one viewer, drawn from that viewer's view of the position."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from django.http import QueryDict

from buttonmen import Phase, Position, parse_recipe, score
from buttonmen.dice import Die, DieRecipe, Row
from buttonmen.questions import skills_of
from buttonmen.skills.skill import Skill
from buttonmen.words import listed, points
from games.models import Game, Seat
from games.models.games import Viewer
from games.table.controls import Decision
from games.table.log import Entry, Sentence, entries, newest_moves

LOG_LENGTH = 20
RECAP_LENGTH = 3  # moves

_CANCELLED: dict[str, str] = {Game.Ending.DECLINED: "declined", Game.Ending.WITHDRAWN: "withdrew"}


@dataclass(frozen=True)
class Corner:
    """One seat's side of the table."""

    seat: Seat
    is_own: bool
    wins: int = 0
    wins_needed: int = 0
    dice: Sequence[Die | DieRecipe] = ()
    rolled: bool = False
    captured: Row = ()
    score: str = ""
    to_act: bool = False

    @property
    def pips(self) -> list[bool]:
        return [pip < self.wins for pip in range(self.wins_needed)]


class Scene:
    def __init__(self, game: Game, viewer: Viewer, sent: QueryDict | None = None) -> None:
        """`sent` is a form that was just refused."""
        self.game = game
        self.viewer = viewer
        self.own = game.seats_of(viewer)
        self.position = game.view_for(self.own)
        self.sent = sent if sent and self._is_current(sent) else QueryDict()

    def _is_current(self, sent: QueryDict) -> bool:
        """Dice change places from move to move, so a stale form's picks would mislead."""
        return sent.get("version") == str(self.game.version)

    @cached_property
    def corners(self) -> list[Corner]:
        """From the far side of the table to the near one, where the viewer or the host sits."""
        seats = sorted(self.game.seats.all(), key=lambda seat: (seat in self.own, -seat.number))
        return [self._corner(seat) for seat in seats]

    def _corner(self, seat: Seat) -> Corner:
        position, is_own = self.position, seat in self.own
        needed = 0 if seat.team is None else self.game.rules.wins_needed[seat.team]
        if position is None:
            recipe = parse_recipe(seat.button.recipe) if seat.button else ()
            return Corner(seat, is_own, wins_needed=needed, dice=recipe)
        hand = position.seats[seat.number]
        rolled = position.phase is not Phase.CHOOSE
        return Corner(
            seat,
            is_own,
            wins=0 if seat.team is None else position.wins[seat.team],
            wins_needed=needed,
            dice=hand.dice if rolled else _unrolled(position, seat.number),
            rolled=rolled,
            captured=hand.captured,
            score=points(score(hand)) if rolled else "",
            to_act=seat.number in position.to_act,
        )

    @cached_property
    def decision(self) -> Decision | None:
        for seat in self.own:
            if self.position and seat.number in self.position.to_act:
                return Decision(self.position, seat.number, self.sent)
        return None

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

    @cached_property
    def offered_seat(self) -> Seat | None:
        return self.game.seat_on_offer(self.viewer)

    @property
    def host(self) -> Seat:
        return next(seat for seat in self.game.seats.all() if seat.player_id == self.game.host_id)

    @property
    def rival(self) -> Seat:
        return self.corners[0].seat

    @property
    def headline(self) -> str:
        """Where the game stands, in a few words."""
        if self.decision:
            return "Your turn"
        seats = self.game.seats.all()
        match self.game.status:
            case Game.Status.PLAYING:
                return f"Waiting for {listed(c.seat.name for c in self.corners if c.to_act)}"
            case Game.Status.FINISHED:
                return self._result([seat for seat in seats if seat.result == Seat.Result.WON])
            case Game.Status.CANCELLED:
                return f"{self._canceller.name} {_CANCELLED[self.game.ending]}"
        if self.offered_seat and self.offered_seat.player_id:
            return f"{self.host.name} challenges you"
        invited = [seat.name for seat in seats if seat.is_awaited]
        return f"Waiting for {listed(invited)}" if invited else "Open game"

    @property
    def _canceller(self) -> Seat:
        if self.game.ending == Game.Ending.WITHDRAWN:
            return self.host
        return next(seat for seat in self.game.seats.all() if not seat.taken)

    def _result(self, winners: list[Seat]) -> str:
        if any(seat in self.own for seat in winners):
            return "You win"
        return f"{listed(seat.name for seat in winners)} wins" if winners else "A draw"

    @cached_property
    def log(self) -> list[Entry]:
        return entries(self.game, newest_moves(self.game)[:LOG_LENGTH])

    @property
    def latest(self) -> list[Sentence]:
        """What the viewer has missed, or else the last move, less what the dice show."""
        own = [seat.number for seat in self.own]
        missed = takewhile(lambda entry: own and entry.seat not in own, self.log[:RECAP_LENGTH])
        told = reversed(list(missed) or self.log[:1])
        return [each for entry in told for each in entry.sentences if not each.is_roll]

    @property
    def skills(self) -> list[Skill]:
        """Those on the table, for its key."""
        dice = (die for corner in self.corners for die in (*corner.dice, *corner.captured))
        return sorted({skill for die in dice for skill in skills_of(die)}, key=lambda s: s.name)


def _unrolled(position: Position, number: int) -> Sequence[Die | DieRecipe]:
    """A seat's dice between rounds, with their sizes if the viewer may know them."""
    seat = position.seats[number]
    if number in position.to_act:
        return seat.recipe
    return seat.secret or seat.lineup or seat.recipe
