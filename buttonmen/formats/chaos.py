"""Chaos Battle Royale, by Mojo S. Po: three to twelve players, each for themselves."""

from collections.abc import Sequence

from buttonmen.errors import IllegalMove
from buttonmen.events import Event, KnockedOut, SteppedIn
from buttonmen.formats.base import TurnRights, Verdict
from buttonmen.formats.unscored import RingFormat
from buttonmen.position import Position, Rules
from buttonmen.randomness import Chance
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.reserve import RESERVE
from buttonmen.skills.sideboard import SIDEBOARD


class Chaos(RingFormat):
    """One round. Each seat is a team of its own, with the same number."""

    name = "chaos"
    title = "Chaos Battle Royale"
    seatings = range(3, 13)
    left_out = AUXILIARY.code + RESERVE.code + SIDEBOARD.code

    def teams(self, seats: int) -> tuple[int | None, ...]:
        return tuple(range(seats))

    def check(self, rules: Rules, buttons: int) -> None:
        """Accept any mix of options."""

    def contenders(self, position: Position) -> Sequence[int]:
        """Return the seats that have dice.

        A button of nothing but Reserve dice has none, and is used only to make up two.
        """
        present = _at_table(position)
        armed = [seat for seat in present if position.seats[seat].recipe]
        unarmed = [seat for seat in present if seat not in armed]
        return armed if len(armed) > 1 else (armed + unarmed)[:2]

    def takes_turns(self, position: Position, seat: int) -> bool:
        """Return False for a player who has left, or who could only ever pass."""
        own = position.seats[seat]
        can_regain = position.rules.regain and own.lost
        return not own.left and bool(own.dice or can_regain)

    def rights(self, position: Position, seat: int) -> TurnRights:
        if seat in position.ring:
            foe = position.facing(seat)
            return TurnRights(foe=foe, attack=(foe,))
        outside = tuple(n for n in _at_table(position) if n != seat and n not in position.ring)
        return TurnRights(
            punk=outside if position.rules.punk else (),
            tag=position.ring,
            reroll=True,
            regain=position.rules.regain,
        )

    def why_not_attack(self, position: Position, seat: int, other: int) -> str:
        if not position.rules.punk and other not in position.ring:
            return "Punking is off in this game."
        return super().why_not_attack(position, seat, other)

    def why_not_rest(self, position: Position, seat: int) -> str:
        if seat not in position.ring:
            return "Regaining dice is off in this game."
        return super().why_not_rest(position, seat)

    def after_turn(
        self, position: Position, seat: int, other: int | None, chance: Chance, log: list[Event]
    ) -> Position:
        lost_attacker = other is not None and bool(position.seats[other].captured)
        position = super().after_turn(position, seat, other, chance, log)
        out = [n for n in position.ring if n in (seat, other) and not position.seats[n].dice]
        log.extend(map(KnockedOut, out))
        # To win, a player must take the opponent's last die and still have one.
        if len(out) == 2 or (out == [seat] and not lost_attacker):
            for gone in out:
                position = _replace_in_ring(position, gone, log)
        return position

    def fill_vacancies(self, position: Position, log: list[Event]) -> Position:
        for seat in position.ring:
            if position.seats[seat].left:
                position = _replace_in_ring(position, seat, log)
        return position

    def verdict(self, position: Position) -> Verdict | None:
        standing = [seat for seat in position.ring if position.seats[seat].dice]
        if len(standing) == 2:
            return self.stalled(position)
        return Verdict(next(iter(standing), None))

    def surrendered(self, position: Position, seat: int) -> Verdict:
        raise IllegalMove("This game has only one round. To leave it, resign.")

    def result(self, position: Position, verdict: Verdict) -> Verdict | None:
        return Verdict(verdict.winner)

    def forfeit(self, position: Position, seat: int) -> Verdict | None:
        last, *others = _at_table(position)
        return None if others else Verdict(last)


def _at_table(position: Position) -> list[int]:
    """Return the seats that have not left the game."""
    return [number for number, seat in enumerate(position.seats) if not seat.left]


def _replace_in_ring(position: Position, gone: int, log: list[Event]) -> Position:
    """Put the next player to the left with dice in the ring. If there is none, change nothing."""
    count = len(position.seats)
    for seat in ((gone + step) % count for step in range(1, count)):
        if seat not in position.ring and position.seats[seat].dice:
            log.append(SteppedIn(seat))
            return position.with_in_ring(seat, instead_of=gone)
    return position
