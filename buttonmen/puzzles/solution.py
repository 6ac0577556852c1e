"""A solved turn: its distinct moves with their chances, and what would change the answer."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from buttonmen.actions import Action, Attack, Pass
from buttonmen.puzzles.solver import Move, Solver, State, lead, stake
from buttonmen.puzzles.themes import ACTING_SKILLS
from buttonmen.skill_definition import Skill

CLEAR_GAP = 0.02  # by which another move must win, for a change to have changed the answer


class Choice(NamedTuple):
    """Moves that come to the same thing, and the mover's chance after any of them."""

    moves: list[Move]
    chance: float

    @property
    def move(self) -> Move:
        return self.moves[0]

    @property
    def attackers(self) -> tuple[int, ...]:
        return _places(self.move.action)[0]

    @property
    def targets(self) -> tuple[int, ...]:
        return _places(self.move.action)[1]

    def includes(self, action: Action) -> bool:
        return any(move.action == action for move in self.moves)


def _places(action: Attack | Pass) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return (action.attackers, action.targets) if isinstance(action, Attack) else ((), ())


def distinct_moves(solver: Solver, state: State) -> list[list[Move]]:
    """Return the legal moves, with those that leave the same dice and score together."""
    groups: dict[Hashable, list[Move]] = {}
    for move in solver.moves(state):
        rows = (frozenset(Counter(row).items()) for row in (move.own, move.theirs))
        groups.setdefault((*rows, move.prize), []).append(move)
    return list(groups.values())


def solve(solver: Solver, state: State) -> list[Choice]:
    """Return every choice, best first."""
    found = (
        Choice(moves, solver.chance_after(state, moves[0]))
        for moves in distinct_moves(solver, state)
    )
    return sorted(found, key=lambda choice: -round(choice.chance, 9))


def deciding_skills(solver: Solver, state: State, best: Choice) -> Iterator[Skill]:
    """Yield each skill without which, at the same score, the best move would not be best."""
    for skill in ACTING_SKILLS:
        if any(skill.on(die) for die in state.own + state.theirs):
            own, theirs = (tuple(die.losing(skill.code) for die in row) for row in state[:2])
            plain = state._replace(own=own, theirs=theirs)
            plain = plain._replace(banked=plain.banked + lead(state) - lead(plain))
            if _is_beaten(solver, plain, best):
                yield skill


def depends_on_score(solver: Solver, state: State, best: Choice) -> bool:
    """Return True if another move would be best with a die's worth more or less of a lead."""
    stakes = sorted({abs(stake(die)) for die in state.own})
    leads = (state.banked + sign * each for each in stakes for sign in (1, -1))
    return any(_is_beaten(solver, state._replace(banked=each), best) for each in leads)


def _is_beaten(solver: Solver, changed: State, best: Choice) -> bool:
    """Return True if, in the changed position, the move is illegal or clearly not the best."""
    places = _places(best.move.action)
    same = [move for move in solver.moves(changed) if _places(move.action) == places]
    if not same:
        return True
    needed = max(solver.chance_after(changed, move) for move in same) + CLEAR_GAP
    return needed <= 1 and any(
        solver.chance_after(changed, move) >= needed for move in solver.moves(changed)
    )
