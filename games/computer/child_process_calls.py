"""What the child process is asked. It loads NumPy, so the server only names this module."""

from random import Random

from buttonmen import Action, Position
from buttonmen.computer import PLAYERS, appraise


def choose_move(level: str, view: Position, seat: int) -> Action:
    return PLAYERS[level](view, seat, Random())


def best_move(view: Position, seat: int) -> tuple[Action, float, bool]:
    action, chance, exact = appraise(view, seat)[0]
    return action, float(chance), bool(exact)
