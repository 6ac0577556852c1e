"""The functions that choose and advise moves in the child process.

This module loads NumPy, so the server refers to it only by name.
"""

from random import Random

from buttonmen import Action, Position
from buttonmen.computer import PLAYERS, appraise


def choose_move(level: str, view: Position, seat: int) -> Action:
    """Return the move that the computer of this level makes."""
    return PLAYERS[level](view, seat, Random())


def best_move(view: Position, seat: int) -> tuple[Action, float, bool]:
    """Return the best move, its chance of winning the round, and whether that is exact."""
    action, chance, exact = appraise(view, seat)[0]
    return action, float(chance), bool(exact)
