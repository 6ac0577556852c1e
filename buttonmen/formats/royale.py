"""Battle Royale for two, by Mojo S. Po: collections of buttons, which fight one at a time.

Each bout is a round, and a team's wins are the buttons that it has knocked out.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, BringIn
from buttonmen.die_properties import traits
from buttonmen.errors import IllegalMove
from buttonmen.events import BroughtIn, Decided, Event, KnockedOut, Reshuffled
from buttonmen.formats.base import TurnRights, Verdict, leader
from buttonmen.formats.duel import HEAD_TO_HEAD
from buttonmen.formats.unscored import UnscoredFormat
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Phase, Position, Rules, Seat
from buttonmen.randomness import Chance
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.reserve import RESERVE
from buttonmen.skills.sideboard import SIDEBOARD
from buttonmen.starting_recipes import settle_recipes
from buttonmen.working_seat import WorkingSeat

LEFT_OUT = AUXILIARY.code + RESERVE.code + SIDEBOARD.code


class ButtonChoice(Preparation):
    """The phase in which a seat with no button picks one, in secret.

    Its last one comes in unasked.
    """

    phase = Phase.BUTTON

    def begin(self, position: Position) -> Position:
        asked = (n for n in _newcomers(position) if len(position.seats[n].bench) > 1)
        return replace(position, to_act=tuple(asked))

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        return map(BringIn, range(len(position.seats[seat].bench)))

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        if not isinstance(action, BringIn):
            raise IllegalMove("First pick the button that you will fight with.")
        if not 0 <= action.button < len(position.seats[seat].bench):
            raise IllegalMove("That button is not one of those that you have left.")
        log.append(Decided(seat))
        return position.with_pick(seat, action.button)

    def finish(self, position: Position, chance: Chance, log: list[Event]) -> Position:
        newcomers = _newcomers(position)
        for number in newcomers:
            seat = position.seats[number]
            bench = list(seat.bench)
            button = bench.pop(seat.pick or 0)
            log.append(BroughtIn(number, button.name))
            seat = replace(seat, button=button, bench=tuple(bench), pick=None)
            position = position.with_seat(number, seat)
        return replace(settle_recipes(position, newcomers, LEFT_OUT, chance, log), losers=newcomers)


def _newcomers(position: Position) -> tuple[int, ...]:
    """Return the seats that have no button in play, and must bring one in."""
    return tuple(number for number, seat in enumerate(position.seats) if seat.button is None)


class Royale(UnscoredFormat):
    name = "royale"
    title = "Battle Royale"
    seatings = (2,)
    collections = range(2, 11)
    left_out = LEFT_OUT
    lineup_phase = ButtonChoice()

    def teams(self, seats: int) -> tuple[int | None, ...]:
        return (0, 1)

    def check(self, rules: Rules, buttons: int) -> None:
        most = 2 * buttons - 1
        if not 0 <= rules.knockouts <= most:
            raise ValueError(f"Collections of {buttons} allow 1 to {most} knockouts in all.")

    def contenders(self, position: Position) -> Sequence[int]:
        """Return the seats with a new button. Against a survivor, the newcomer moves first."""
        return [number for number, seat in enumerate(position.seats) if not seat.dice]

    def rights(self, position: Position, seat: int) -> TurnRights:
        return HEAD_TO_HEAD[seat]

    def next_seat(self, position: Position, seat: int) -> int:
        return 1 - seat

    def after_turn(
        self, position: Position, seat: int, other: int | None, chance: Chance, log: list[Event]
    ) -> Position:
        position = super().after_turn(position, seat, other, chance, log)
        if position.passes < 2:
            return position
        seats = (_rerolled(n, each, chance, log) for n, each in enumerate(position.seats))
        return replace(position, seats=tuple(seats), passes=0)

    def verdict(self, position: Position) -> Verdict | None:
        standing = [int(bool(seat.dice)) for seat in position.seats]
        if not all(standing):
            return _knockout(position, leader(standing))
        stalled = self.out_of_turns(position)
        return stalled and _knockout(position, None, *stalled.why)

    def surrendered(self, position: Position, seat: int) -> Verdict:
        return _knockout(position, 1 - seat)

    def tally(self, position: Position, verdict: Verdict) -> tuple[int, ...]:
        return tuple(wins + (verdict.winner != 1 - team) for team, wins in enumerate(position.wins))

    def result(self, position: Position, verdict: Verdict) -> Verdict | None:
        emptied = any(seat.team != verdict.winner and not seat.bench for seat in position.seats)
        enough = 0 < position.rules.knockouts <= sum(position.wins)
        return Verdict(leader(position.wins)) if emptied or enough else None

    def cleared(self, seat: Seat, verdict: Verdict) -> Seat:
        if seat.team == verdict.winner:
            return replace(seat, dice=tuple(replace(die, swapped=False) for die in seat.dice))
        emptied = super().cleared(seat, verdict)
        return replace(emptied, button=None, recipe=(), lineup=(), icon_used=0)


def _knockout(position: Position, winner: int | None, *why: Event) -> Verdict:
    """Return a round's verdict in which every button but the winner's is knocked out."""
    out = (
        KnockedOut(number, seat.button.name)
        for number, seat in enumerate(position.seats)
        if number != winner and seat.button
    )
    return Verdict(winner, why=(*why, *out))


def _rerolled(number: int, seat: Seat, chance: Chance, log: list[Event]) -> Seat:
    """Return the seat with every die but its Warriors rerolled, and log the rolls."""
    log.append(Reshuffled(number))
    side = WorkingSeat(number, seat, order.REROLL, chance, log)
    for working_die in side.working_dice:
        if not traits(working_die.die).optional:
            side.reroll(working_die)
    return side.to_seat()
