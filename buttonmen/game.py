"""The way in: start a game, list a seat's moves, apply one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from buttonmen.actions import Action
from buttonmen.chance import Chance
from buttonmen.errors import IllegalMove
from buttonmen.events import Event
from buttonmen.formats import format_of
from buttonmen.phases import initiative, sizes, turns
from buttonmen.position import Button, Phase, Position, Rules, Seat
from buttonmen.recipes import parse_recipe

MOST_WINS_NEEDED = 5

_MOVES = {Phase.CHOOSE: sizes.moves, Phase.INITIATIVE: initiative.moves, Phase.ATTACK: turns.moves}
_ACT = {Phase.CHOOSE: sizes.act, Phase.INITIATIVE: initiative.act, Phase.ATTACK: turns.act}


class Outcome(NamedTuple):
    position: Position
    events: tuple[Event, ...]


def start(buttons: Sequence[Button], chance: Chance, rules: Rules = Rules()) -> Outcome:
    """A new game, carried on until somebody has something to decide."""
    teams = format_of(rules).teams(len(buttons))
    sides = len(set(teams) - {None})
    if len(rules.wins_needed) != sides or not all(
        1 <= wins <= MOST_WINS_NEEDED for wins in rules.wins_needed
    ):
        raise ValueError(f"Each of the {sides} sides needs 1 to {MOST_WINS_NEEDED} round wins.")
    seats = tuple(
        Seat(button, team, parse_recipe(button.recipe))
        for button, team in zip(buttons, teams, strict=True)
    )
    position = Position(rules, seats, Phase.CHOOSE, wins=(0,) * sides)
    return _carry_on(sizes.begin(position, range(len(seats))), chance, [])


def legal_actions(position: Position, seat: int) -> Iterator[Action]:
    """What the seat may do, one move at a time. `Surrender`, open on any turn, is not listed."""
    return _MOVES[position.phase](position, seat) if seat in position.to_act else iter(())


def apply(position: Position, seat: int, action: Action, chance: Chance) -> Outcome:
    """The position after a move and all that follows from it. Raises `IllegalMove`."""
    if position.phase is Phase.OVER:
        raise IllegalMove("This game is over.")
    if seat not in position.to_act:
        raise IllegalMove("It is not your turn.")
    log: list[Event] = []
    return _carry_on(_ACT[position.phase](position, seat, action, chance, log), chance, log)


def _carry_on(position: Position, chance: Chance, log: list[Event]) -> Outcome:
    # A tied opening roll is a drawn round, so one roll can lead straight to another.
    while position.phase is Phase.ROLL:
        position = initiative.begin(position, chance, log)
    return Outcome(position, tuple(log))
