"""The functions that choose and advise moves in the child process.

This module loads NumPy, so the server refers to it only by name.
"""

from random import Random

from buttonmen import Action, Position
from buttonmen.computer import PLAYERS, appraise
from buttonmen.computer.move_evaluation import SAVING_VALUE
from buttonmen.lookahead_skills import spends_early


def choose_move(level: str, view: Position, seat: int) -> Action:
    """Return the move that the computer of this level makes."""
    return PLAYERS[level](view, seat, Random())


def best_move(view: Position, seat: int) -> tuple[Action, float, bool]:
    """Return the best move, its chance of winning the round, and whether that is exact.

    Like the hard level, it saves a once-a-game move that gains little.
    """
    action, chance, exact = max(
        appraise(view, seat),
        key=lambda each: each.chance - SAVING_VALUE * spends_early(view, each.action),
    )
    return action, float(chance), bool(exact)
