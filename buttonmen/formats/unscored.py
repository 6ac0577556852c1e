"""Base classes for the formats that keep no score: Tag-Team, Fifth Wheel, Royale and Chaos."""

from msgspec.structs import replace

from buttonmen.attack_state import AttackRules
from buttonmen.events import Event, Stalled
from buttonmen.formats.base import Format, Verdict
from buttonmen.position import Position
from buttonmen.randomness import Chance
from buttonmen.skills.auxiliary import AUXILIARY

MAX_TURNS_PER_SEAT = 100


class UnscoredFormat(Format):
    """A format in which a die that is hit goes to its owner's lost dice, and is not scored."""

    terms = AttackRules(scored=False, most_dice=22)
    left_out = AUXILIARY.code

    def after_turn(
        self, position: Position, seat: int, other: int | None, chance: Chance, log: list[Event]
    ) -> Position:
        own = position.seats[seat]
        if other is not None:
            hit = position.seats[other]
            own = replace(own, lost=own.lost + hit.captured)  # attackers, as by a Rebound
            hit = replace(hit, captured=(), lost=hit.lost + own.captured)
            position = position.with_seat(other, hit)
        own = replace(own, captured=(), spent=(), lost=own.lost + own.spent)
        return replace(position.with_seat(seat, own), turns=position.turns + 1)

    def max_turns(self, position: Position) -> int:
        return MAX_TURNS_PER_SEAT * len(position.seats)

    def out_of_turns(self, position: Position) -> Verdict | None:
        """Return a drawn verdict if the round has reached its turn limit."""
        limit = self.max_turns(position)
        return None if position.turns < limit else Verdict(None, why=(Stalled(limit),))


class RingFormat(UnscoredFormat):
    """Two seats are in the ring, the rest are outside, and turns go round the whole table."""

    def takes_turns(self, position: Position, seat: int) -> bool:
        """Return True if the seat is still given turns."""
        return not position.seats[seat].left

    def turn_order(self, position: Position) -> list[int]:
        """Return the seats in the order that they play."""
        return list(range(len(position.seats)))

    def next_seat(self, position: Position, seat: int) -> int:
        turn_order = self.turn_order(position)
        following = turn_order[turn_order.index(seat) + 1 :] + turn_order
        return next(each for each in following if self.takes_turns(position, each))

    def stalled(self, position: Position) -> Verdict | None:
        """Return a drawn verdict if everyone has passed or the turn limit is reached."""
        playing = sum(self.takes_turns(position, seat) for seat in self.turn_order(position))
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
