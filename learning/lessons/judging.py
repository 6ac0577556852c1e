"""Play a step's move by the rules, and check it against the step's goals."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from buttonmen import (
    Action,
    Attack,
    Choose,
    IllegalMove,
    Position,
    Resign,
    Surrender,
    apply,
    parse_recipe,
    score,
)
from buttonmen.dice import Row
from buttonmen.die_properties import in_play
from buttonmen.events import Attacked, Event
from buttonmen.phases.initiative import contest_of
from buttonmen.randomness import DrawReason, RandomChance
from learning.lessons.definition import Goal, Step
from learning.lessons.positions import THEM, YOU, dice_in, starting_position


class GoalMissed(Exception):
    """A legal move, or an answer, that is not what the step asks for. The message says why."""


class PlayedMove(NamedTuple):
    """A move that met its step's goals. The answer to a question has no action."""

    action: Action | None
    position: Position
    events: tuple[Event, ...] = ()


class ScriptedChance:
    """A step's own rolls, so that the same move always has the same result.

    Where a move needs more rolls, or a die cannot show the next, a fixed seed decides.
    """

    def __init__(self, rolls: Iterable[int]) -> None:
        self._rolls = iter(rolls)
        self._otherwise = RandomChance(0)

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        roll = next(self._rolls, None)
        if roll is not None and roll in options:
            return roll
        return self._otherwise.pick(options, why)


def play(step: Step, action: Action) -> PlayedMove:
    """Make the move. Raise `IllegalMove` if the rules refuse it, or else perhaps `GoalMissed`."""
    if isinstance(action, Resign | Surrender):
        raise IllegalMove("You cannot give up in a lesson.")
    played = PlayedMove(
        action, *apply(starting_position(step), YOU, action, ScriptedChance(step.rolls))
    )
    for goal in step.goals:
        if not all(_conditions(goal, played)):
            raise GoalMissed(goal.missed)
    return played


def answer(step: Step, first: int) -> PlayedMove:
    """Check that the seat `first` goes first, or raise `GoalMissed`."""
    position = starting_position(step)
    if not contest_of(position, first).wins(position.seats[first].dice):
        raise GoalMissed(step.goals[0].missed)
    return PlayedMove(None, position)


def _conditions(goal: Goal, played: PlayedMove) -> Iterator[bool]:
    """Yield whether the move meets each condition that the goal sets."""
    own, theirs = played.position.seats[YOU], played.position.seats[THEM]
    attack = next((event for event in played.events if isinstance(event, Attacked)), None)
    yield _includes(attack.targets if attack else (), goal.targets)
    yield _includes(attack.attackers if attack else (), goal.uses)
    yield _includes(own.dice, goal.keeps)
    if goal.attack:
        yield attack is not None and attack.kind == goal.attack
    if goal.size:
        sizes = _sizes_named(played.action)
        yield bool(sizes) and goal.size[0] <= min(sizes) and max(sizes) <= goal.size[1]
    if goal.plays_with:
        yield in_play(own.recipe) == parse_recipe(goal.plays_with)
    if goal.leads:
        yield score(own) > score(theirs)
    if goal.goes_first:
        yield played.position.initiative == YOU


def _includes(dice: Row, wanted: str) -> bool:
    return set(dice_in(wanted)) <= set(dice)


def _sizes_named(action: Action | None) -> list[int]:
    """Return the sizes that the move chooses for swing, option and Turbo dice."""
    if isinstance(action, Choose):
        return [*action.swing.values(), *action.options]
    return list(action.turbo.values()) if isinstance(action, Attack) else []
