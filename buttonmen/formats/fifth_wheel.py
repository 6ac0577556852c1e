"""Fifth Wheel, by Mojo S. Po: tag-team for four, with a celebrity referee."""

from msgspec.structs import replace

from buttonmen.events import Event, RefereeOut
from buttonmen.formats.base import TurnRights
from buttonmen.formats.tag_team import TagTeam
from buttonmen.formats.unscored import MAX_TURNS_PER_SEAT
from buttonmen.position import Phase, Position
from buttonmen.randomness import Chance

WRESTLERS = range(4)
REFEREE = 4


def referee_is_out(position: Position) -> bool:
    """Return True if the referee is knocked out, with no dice, but has not left the game."""
    referee = position.seats[REFEREE]
    return bool(referee.lost) and not referee.dice and not referee.left


class FifthWheel(TagTeam):
    name = "fifth-wheel"
    title = "Fifth Wheel"
    seatings = (5,)

    def teams(self, seats: int) -> tuple[int | None, ...]:
        return (*super().teams(len(WRESTLERS)), None)

    def turn_order(self, position: Position) -> list[int]:
        first = position.initiative or 0
        return [*WRESTLERS[first:], *WRESTLERS[:first], REFEREE]

    def max_turns(self, position: Position) -> int:
        """Count only the seats still playing: once the referee has left, it is plain tag-team."""
        return MAX_TURNS_PER_SEAT * sum(not seat.left for seat in position.seats)

    def rights(self, position: Position, seat: int) -> TurnRights:
        if seat == REFEREE:
            if referee_is_out(position):
                return TurnRights(regain=True, must_regain=True)
            outside = tuple(other for other in WRESTLERS if other not in position.ring)
            return TurnRights(punk=outside, reroll=True, regain=True)
        rights = super().rights(position, seat)
        if referee_is_out(position):
            return rights._replace(attack=tuple(n for n in WRESTLERS if n != seat), punk=())
        if seat in position.ring and not position.seats[REFEREE].left:
            return rights._replace(attack=(*rights.attack, REFEREE))
        return rights

    def why_not_attack(self, position: Position, seat: int, other: int) -> str:
        if REFEREE in (seat, other) and referee_is_out(position):
            return "The referee is knocked out, with no dice."
        if seat == REFEREE:
            return "The referee can only attack a player outside the ring."
        if other == REFEREE:
            return "Only a player in the ring can attack the referee."
        return super().why_not_attack(position, seat, other)

    def why_not_tag(self, position: Position, seat: int, other: int) -> str:
        if seat == REFEREE:
            return "The referee never goes in the ring."
        return super().why_not_tag(position, seat, other)

    def why_not_rest(self, position: Position, seat: int) -> str:
        if seat == REFEREE:
            return "A referee who is knocked out can only regain a die."
        return super().why_not_rest(position, seat)

    def after_turn(
        self, position: Position, seat: int, other: int | None, chance: Chance, log: list[Event]
    ) -> Position:
        position = super().after_turn(position, seat, other, chance, log)
        if referee_is_out(position) and REFEREE in (seat, other):
            log.append(RefereeOut(REFEREE))
        return position

    def advance_turn(self, before: Position, position: Position, seat: int) -> Position:
        if referee_is_out(before) and position.seats[REFEREE].dice:
            return self.lineup_phase.begin(replace(position, phase=Phase.RING))
        return super().advance_turn(before, position, seat)
