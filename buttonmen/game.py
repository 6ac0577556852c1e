"""The way in: start a game, list a seat's moves, apply one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Attack
from buttonmen.attacks.finishing import finishings
from buttonmen.chance import Chance
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, RecipeSettled
from buttonmen.formats import format_of
from buttonmen.phases import initiative, turns
from buttonmen.phases.sizes import SIZES
from buttonmen.position import Button, Phase, Position, Rules, Seat
from buttonmen.recipes import parse_recipe
from buttonmen.specials import settle_recipes

MOST_WINS_NEEDED = 5

_PREPARATIONS = {step.phase: step for step in (*order.PREPARATIONS, SIZES)}
_FOLLOWING = dict(pairwise([Phase.NEW_ROUND, *_PREPARATIONS]))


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
    log: list[Event] = []
    seats = _seat(buttons, teams, chance, log)
    return _carry_on(Position(rules, seats, Phase.NEW_ROUND, wins=(0,) * sides), chance, log)


def legal_actions(position: Position, seat: int) -> Iterator[Action]:
    """What the seat may do, one move at a time. `Surrender`, open on any turn, is not listed."""
    if seat not in position.to_act:
        return iter(())
    if position.phase is Phase.ATTACK:
        return turns.moves(position, seat)
    if position.phase is Phase.INITIATIVE:
        return initiative.moves(position, seat)
    return _PREPARATIONS[position.phase].moves(position, seat)


def legal_attacks(position: Position, seat: int) -> Iterator[Attack]:
    """The seat's attacks, each once: without the Fire help and Turbo sizes that it may need."""
    if seat not in position.to_act or position.phase is not Phase.ATTACK:
        return iter(())
    return turns.bout_of(position, seat).attacks()


def finish_attack(position: Position, seat: int, attack: Attack) -> Iterator[Attack]:
    """Each complete form of one of `legal_attacks`. Most attacks have one: themselves."""
    return finishings(turns.bout_of(position, seat), attack)


def apply(position: Position, seat: int, action: Action, chance: Chance) -> Outcome:
    """The position after a move and all that follows from it. Raises `IllegalMove`."""
    if position.phase is Phase.OVER:
        raise IllegalMove("This game is over.")
    if seat not in position.to_act:
        raise IllegalMove("It is not your turn.")
    log: list[Event] = []
    if position.phase is Phase.ATTACK:
        position = turns.act(position, seat, action, chance, log)
    elif position.phase is Phase.INITIATIVE:
        position = initiative.act(position, seat, action, chance, log)
    else:
        position = _PREPARATIONS[position.phase].act(position, seat, action, log)
    return _carry_on(position, chance, log)


def _seat(
    buttons: Sequence[Button], teams: Sequence[int | None], chance: Chance, log: list[Event]
) -> tuple[Seat, ...]:
    opponents = [[n for n, other in enumerate(teams) if other != team] for team in teams]
    seats = []
    for number, text in enumerate(settle_recipes(buttons, opponents, chance)):
        seats.append(Seat(buttons[number], teams[number], parse_recipe(text)))
        if text != buttons[number].recipe:
            log.append(RecipeSettled(number, seats[-1].recipe))
    return tuple(seats)


def _carry_on(position: Position, chance: Chance, log: list[Event]) -> Outcome:
    """Go through every step that needs nobody's decision."""
    while not position.to_act and position.phase is not Phase.OVER:
        if phase := _FOLLOWING.get(position.phase):
            position = _PREPARATIONS[phase].begin(replace(position, phase=phase))
        else:
            position = initiative.begin(position, chance, log)
    return Outcome(position, tuple(log))
