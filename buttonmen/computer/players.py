"""The computer's levels of play, and the public functions that evaluate a position."""

from collections.abc import Mapping
from random import Random

from buttonmen.actions import Action
from buttonmen.computer.greedy import greedy_action
from buttonmen.computer.move_appraisal import appraise_moves
from buttonmen.computer.move_evaluation import (
    FULL_EFFORT,
    QUICK_EFFORT,
    Appraisal,
    Estimate,
    best_move,
    rank_moves,
)
from buttonmen.computer.pre_roll_choices import (
    SAMPLED_OPENINGS,
    appraise_pre_roll_moves,
    best_pre_roll_move,
    rank_pre_roll_moves,
)
from buttonmen.errors import IllegalMove
from buttonmen.position import Position
from buttonmen.random_play import random_action
from buttonmen.simulation import Player

QUICK_OPENINGS = 640  # dealt for a choice before the roll. With half as many it chooses worse
MEDIUM_NOISE = 0.08  # the standard deviation of the error added to each move's chance


def appraise(position: Position, seat: int, *, also: Action | None = None) -> list[Appraisal]:
    """Return the moves of a seat that is to act, best first, with its chance to win the round.

    Moves that differ only by equal dice come once, and of very many only a sample. `also` is sure
    to be among them, and changes no other's chance. Every chance that a page shows comes from here.
    """
    view = _own_view(position, seat)
    if not view.phase.is_rolled:
        return appraise_pre_roll_moves(view, seat, also)
    found = appraise_moves(view, seat, also)
    return [each._replace(chance=min(max(each.chance, 0), 1)) for each in found]


def chance_to_win(position: Position, seat: int) -> Estimate:
    """Return the seat's chance of winning the round, in a game for two whose dice are rolled."""
    if len(position.seats) != 2 or not position.phase.is_rolled:
        raise ValueError("Chances are given only in a round between two that is under way.")
    mover = position.to_act[0]
    _, chance, exact = appraise(position, mover)[0]
    return Estimate(chance if mover == seat else 1 - chance, exact)


def hard(position: Position, seat: int, random: Random) -> Action:
    """Return the best move that a full search finds."""
    view = _own_view(position, seat)
    if not view.phase.is_rolled:
        return best_pre_roll_move(view, seat)
    return best_move(view, seat, FULL_EFFORT)


def quick(position: Position, seat: int, random: Random) -> Action:
    """Return the best move with no look-ahead, for playing many games."""
    view = _own_view(position, seat)
    if not view.phase.is_rolled:
        return rank_pre_roll_moves(view, seat, QUICK_OPENINGS)[0].action
    return best_move(view, seat, QUICK_EFFORT)


def medium(position: Position, seat: int, random: Random) -> Action:
    """Return the best move with no look-ahead, after adding noise to each move's chance."""
    view = _own_view(position, seat)
    if view.phase.is_rolled:
        found = rank_moves(view, seat, QUICK_EFFORT)
    else:
        found = rank_pre_roll_moves(view, seat, SAMPLED_OPENINGS // 4)
    return max(found, key=lambda each: random.gauss(each.chance, MEDIUM_NOISE)).action


PLAYERS: Mapping[str, Player] = {
    "easy": random_action,
    "medium": medium,
    "hard": hard,
    "quick": quick,
    "greedy": greedy_action,
}


def _own_view(position: Position, seat: int) -> Position:
    """Return the position with other seats' secrets hidden.

    Raise `IllegalMove` if the seat is not to act.
    """
    if seat not in position.to_act:
        raise IllegalMove("It is not your turn.")
    return position.view_for([seat])
