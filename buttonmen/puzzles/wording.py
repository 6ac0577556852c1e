"""Dice, moves and frequencies as a puzzle's explanation names them."""

from buttonmen.actions import Attack
from buttonmen.dice import Row
from buttonmen.english import format_points, listed
from buttonmen.narration.dice import describe_die, die_name
from buttonmen.puzzles.solution import Choice
from buttonmen.puzzles.solver import TIE, State


def die_in(row: Row, place: int) -> str:
    """Return the die's name, with its value if the row has another of that name."""
    name = die_name(row[place])
    return describe_die(row[place]) if sum(die_name(die) == name for die in row) > 1 else name


def move_phrase(state: State, choice: Choice, beside: Choice | None = None) -> str:
    """Return a phrase such as `taking the d8 with your d6`.

    `beside` is a move that the sentence has already named.
    """
    action = choice.move.action
    if not isinstance(action, Attack):
        return "passing"
    targets = listed(die_in(state.theirs, at) for at in action.targets)
    attackers = listed(die_in(state.own, at) for at in action.attackers)
    if beside and (beside.attackers, beside.targets) == (action.attackers, action.targets):
        return f"making it a {action.kind} attack"
    if beside and beside.targets == action.targets:
        return f"using your {attackers}{' alone' * _is_part(choice, beside)}"
    is_berserk = action.kind == "Berserk"  # the one kind whose result differs with the same dice
    return f"taking the {targets} with your {attackers}{' in a Berserk attack' * is_berserk}"


def _is_part(choice: Choice, other: Choice) -> bool:
    return set(choice.attackers) < set(other.attackers)


def percent(odds: float) -> str:
    """Write a probability in whole points. Only a certainty is `0%` or `100%`."""
    if not TIE < odds < 1 - TIE:
        return f"{round(odds) * 100}%"
    return f"{min(max(int(odds * 100 + 0.5 + TIE), 1), 99)}%"


def how_often(odds: float) -> str:
    """Return ` 40% of the time`, or nothing for always."""
    return f" {percent(odds)} of the time" if odds < 1 - TIE else ""


def points(halves: int) -> str:
    return f"{format_points(halves)} point{'s' * (abs(halves) > 2)}"
