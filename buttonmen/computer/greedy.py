"""A simple greedy player, the baseline that the computer is measured against."""

from collections.abc import Sequence
from itertools import chain
from random import Random

from buttonmen.actions import Action, Attack, Choose, Pass, Regain
from buttonmen.computer.candidate_moves import candidate_moves
from buttonmen.dice import SWING_SIZES
from buttonmen.game import legal_actions
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.phases.turns import Turn
from buttonmen.position import Phase, Position

MAX_COMPARED_MOVES = 120


def greedy_action(position: Position, seat: int, random: Random) -> Action:
    """Take the largest die, the higher of two, with the dice furthest below their average.

    Choose mid-range sizes. Decline anything else, such as Focus or a Reserve die.
    """
    if position.phase is Phase.CHOOSE and not position.seats[seat].asked:
        return mid_range_choice(SizeMenu(position.seats[seat]))
    if position.phase is not Phase.ATTACK:
        return next(legal_actions(position, seat))
    turn = Turn(position, seat)
    return max(
        candidate_moves(position, seat, MAX_COMPARED_MOVES), key=lambda move: _sort_key(turn, move)
    )


def _sort_key(turn: Turn, move: Action) -> tuple[int, int, float]:
    """Rank a move by the size taken, then the value taken, then the gain from rerolling."""
    if not isinstance(move, Attack):
        return -1, isinstance(move, Regain), isinstance(move, Pass)
    theirs = turn.position.seats[turn.defender(move.defender)].dice
    used = [turn.own.dice[place] for place in move.attackers]
    taken = 0 if _may_fail(turn, move) else sum(theirs[place].size for place in move.targets)
    shown = sum(theirs[place].value for place in move.targets)
    return taken, shown, sum((die.minimum + die.size) / 2 - die.value for die in used)


def _may_fail(turn: Turn, attack: Attack) -> bool:
    """Return True if this kind of attack, such as Trip, is not sure to capture."""
    finder = turn.finders[turn.defender(attack.defender)]
    return any(kind.name == attack.kind and not kind.sure for kind in finder.kinds())


def mid_range_choice(menu: SizeMenu) -> Choose:
    """Return mid-range sizes or, if the special forbids those, the first that it allows."""
    middle = Choose(
        {letter: _middle(SWING_SIZES[letter]) for letter in menu.letters},
        tuple(_middle(die.sizes) for die in menu.option_dice),
        tuple(die.plasma[0] for die in menu.plasma_dice),
    )
    return next(choice for choice in chain([middle], menu.choices()) if not menu.refusal(choice))


def _middle(sizes: Sequence[int]) -> int:
    return sorted(sizes)[(len(sizes) - 1) // 2]
