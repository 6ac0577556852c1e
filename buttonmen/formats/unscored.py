"""What the formats without a score have in common."""

from msgspec.structs import replace

from buttonmen.attack_state import AttackRules
from buttonmen.chance import Chance
from buttonmen.events import Event, Stalled
from buttonmen.formats.base import Format, Verdict
from buttonmen.position import Position
from buttonmen.skills.auxiliary import AUXILIARY

MAX_TURNS_PER_SEAT = 100


class UnscoredFormat(Format):
    """A die that is hit is lost, and lies beside its owner."""

    terms = AttackRules(scored=False, most_dice=22)
    left_out = AUXILIARY.code

    def tidy(
        self, position: Position, seat: int, other: int | None, chance: Chance, log: list[Event]
    ) -> Position:
        own = position.seats[seat]
        if other is not None:
            hit = position.seats[other]
            position = position.with_seat(other, replace(hit, lost=hit.lost + own.captured))
        own = replace(own, captured=(), spent=(), lost=own.lost + own.spent)
        return replace(position.with_seat(seat, own), turns=position.turns + 1)

    def most_turns(self, position: Position) -> int:
        return MAX_TURNS_PER_SEAT * len(position.seats)

    def out_of_turns(self, position: Position) -> Verdict | None:
        limit = self.most_turns(position)
        return None if position.turns < limit else Verdict(None, why=(Stalled(limit),))


class RingFormat(UnscoredFormat):
    """Two seats are in the ring, the rest are outside, and turns go round the whole table."""

    def takes_turns(self, position: Position, seat: int) -> bool:
        return not position.seats[seat].left

    def lap(self, position: Position) -> list[int]:
        """The seats in the order that they play."""
        return list(range(len(position.seats)))

    def next_seat(self, position: Position, seat: int) -> int:
        lap = self.lap(position)
        following = lap[lap.index(seat) + 1 :] + lap
        return next(each for each in following if self.takes_turns(position, each))

    def stalled(self, position: Position) -> Verdict | None:
        playing = sum(self.takes_turns(position, seat) for seat in self.lap(position))
        if position.passes >= playing:
            return Verdict(None, why=(Stalled(),))
        return self.out_of_turns(position)

    def why_not_attack(self, position: Position, seat: int, other: int) -> str:
        if position.seats[seat].team == position.seats[other].team:
            return "You cannot attack your own team."
        if seat in position.ring:
            return (
                "Only a player outside the ring can punk. Attack the opponent who is in with you."
            )
        return "You are outside the ring, so you cannot attack a player who is in it."

    def why_not_tag(self, position: Position, seat: int, other: int) -> str:
        if seat in position.ring:
            return "You are already in the ring."
        return "You can only tag a player who is in the ring."

    def why_not_rest(self, position: Position, seat: int) -> str:
        return "Only a player outside the ring can reroll or regain a die."
