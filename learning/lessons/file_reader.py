"""Read a lesson's file, and check that each of its steps can be played."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

import msgspec

from buttonmen import RecipeError, legal_actions, order
from buttonmen.die_properties import in_play
from buttonmen.events import RoundEnded
from learning.lessons import judging
from learning.lessons.definition import MAX_DICE, Goal, Lesson, Step
from learning.lessons.positions import THEM, YOU, dice_in, starting_position
from learning.models.lesson_progress import MAX_SLUG_LENGTH

_FILE_NAME = re.compile(rf"[0-9]+-([a-z][a-z-]{{0,{MAX_SLUG_LENGTH - 1}}})\.toml")


class LessonError(ValueError):
    """A lesson's file is malformed, or has a step that cannot be played."""


def read_lesson(path: Path) -> Lesson:
    """Return the file's lesson, or raise `LessonError` naming the file and its fault."""
    name = _FILE_NAME.fullmatch(path.name)
    if not name:
        raise LessonError(f"{path.name}: a lesson's file is named like 01-power.toml.")
    from_path = {"slug": name[1], "is_basic": path.parent.name == "basics"}
    try:
        lesson = msgspec.convert(tomllib.loads(path.read_text("utf-8")) | from_path, Lesson)
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise LessonError(f"{path.name}: {error}") from None
    for number, step in enumerate(lesson.steps, 1):
        try:
            _check_dice(step)
            for goal in step.goals:
                _check_goal(step, goal)
            _check_solvable(step)
        except (RecipeError, LessonError) as error:
            raise LessonError(f"{path.name}, step {number}: {error}") from None
    return lesson


def _check_dice(step: Step) -> None:
    seats = starting_position(step).seats
    if any(len(seat.dice or in_play(seat.recipe)) > MAX_DICE for seat in seats):
        raise LessonError(f"A side can have at most {MAX_DICE} dice.")
    if any(die.sizes or die.plasma for die in seats[THEM].recipe):
        raise LessonError("The opponent makes no choices, so `theirs` needs dice of fixed sizes.")


def _check_goal(step: Step, goal: Goal) -> None:
    if goal == Goal(goal.missed):
        raise LessonError("A goal needs a condition, such as `targets`.")
    if goal.names_first != step.is_question:
        raise LessonError('`names_first` is the goal of the phase "opening", and of no other.')
    if goal.attack and goal.attack not in {kind.name for kind in order.ATTACKS}:
        raise LessonError(f"There is no {goal.attack} attack.")
    seats = starting_position(step).seats
    for text, seat in ((goal.targets, THEM), (goal.uses, YOU), (goal.keeps, YOU)):
        for die in dice_in(text):
            if die not in seats[seat].dice:
                raise LessonError(f"{die} is not in `{'yours' if seat == YOU else 'theirs'}`.")


def _check_solvable(step: Step) -> None:
    if step.is_question and not step.goals:
        raise LessonError('The phase "opening" needs the goal `names_first`.')
    solutions = _solutions(step)
    if not solutions:
        raise LessonError(
            "The rolls tie." if step.is_question else "No legal move meets its goals."
        )
    events = (event for solution in solutions for event in solution.events)
    if any(isinstance(event, RoundEnded) and not event.winners for event in events):
        raise LessonError("A move that meets its goals draws the round, which clears the table.")


def _solutions(step: Step) -> list[judging.PlayedMove]:
    """Return the result of each move or answer that the step accepts."""
    found = []
    if step.is_question:
        for seat in (YOU, THEM):
            with suppress(judging.GoalMissed):
                found.append(judging.answer(step, seat))
    else:
        for action in legal_actions(starting_position(step), YOU):
            with suppress(judging.GoalMissed):
                found.append(judging.play(step, action))
    return found
