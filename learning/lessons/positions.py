"""The position of the rules core in which a step begins."""

from analysis.board.dice_parser import parse_dice
from buttonmen import Button, Phase, Position, Rules, parse_recipe
from buttonmen.dice import Row
from buttonmen.die_properties import in_play
from buttonmen.position import Seat
from learning.lessons.definition import Step

YOU, THEM = 0, 1

# The game ends with the round, so that the last dice stay on the table to be scored.
_ONE_ROUND = Rules(wins_needed=(1, 1))


def dice_in(text: str) -> Row:
    """Parse rolled dice, of which there may be none. Raise `RecipeError` if one is malformed."""
    return parse_dice(text) if text else ()


def starting_position(step: Step) -> Position:
    """Return the position with the player to act. The opponent has made any choice already."""
    phase = Phase.INITIATIVE if step.is_question else Phase(step.phase)
    if phase.is_rolled:
        seats = (
            _rolled_seat(YOU, step.yours, step.you_took),
            _rolled_seat(THEM, step.theirs, step.they_took),
        )
    else:
        seats = (_unrolled_seat(YOU, step.yours), _unrolled_seat(THEM, step.theirs))
    initiative = {Phase.ATTACK: YOU, Phase.INITIATIVE: THEM}.get(phase)
    return Position(_ONE_ROUND, seats, phase, wins=(0, 0), to_act=(YOU,), initiative=initiative)


def _rolled_seat(number: int, dice: str, captured: str) -> Seat:
    return Seat(Button("", ""), number, dice=parse_dice(dice), captured=dice_in(captured))


def _unrolled_seat(number: int, text: str) -> Seat:
    recipe = parse_recipe(text)
    lineup = tuple(die.sized() for die in in_play(recipe) if not die.sizes)
    return Seat(Button("", text), number, recipe, lineup)
