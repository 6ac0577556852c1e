"""Making a puzzle of a position from a real game, if it is one. Importing this loads NumPy."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.computer import PLAYERS
from buttonmen.dice import Die
from buttonmen.die_properties import captured_score, skills_of
from buttonmen.phases.turns import Turn
from buttonmen.position import Button, Phase, Position, Rules, Seat
from buttonmen.puzzles import themes
from buttonmen.puzzles.puzzle import Puzzle, PuzzleMove
from buttonmen.puzzles.reasons import Comparison, Reason, score_clause
from buttonmen.puzzles.solution import (
    Choice,
    deciding_skills,
    depends_on_score,
    distinct_moves,
    solve,
)
from buttonmen.puzzles.solver import OverBudget, Solver, State
from buttonmen.skills.mood import MOOD

MIN_GAP = 0.1  # between the best move's chance and the next
BUDGET = 30_000  # positions examined
MAX_DICE = 7
MAX_WAYS_TO_FALL = 400  # of one die
MIN_RATING, MAX_RATING = 800, 2200


def find_puzzle(position: Position, budget: int = BUDGET) -> Puzzle | None:
    """Return the puzzle for the seat that is to move, or None if the position is not one.

    Also return None rather than examine more than `budget` positions.
    """
    if not is_candidate(position):
        return None
    with suppress(OverBudget):
        return _puzzle(_from_movers_side(position), Solver(budget))
    return None


def is_candidate(position: Position) -> bool:
    """Return True for a late turn of a duel that the dice and the score alone decide."""
    if position.rules.format != "duel" or position.phase is not Phase.ATTACK:
        return False
    seats = position.seats
    dice = seats[0].dice + seats[1].dice
    if len(dice) > MAX_DICE or not all(map(is_solvable, dice)):
        return False
    for seat in seats:
        if not seat.button or seat.button.special or seat.asked or seat.barred:
            return False
        if position.rules.icons and seat.button.icon:
            return False
    # After a pass by choice, a second pass means more than the dice show.
    waiting = position.facing(position.to_act[0])
    return not (position.passes and any(Turn(position, waiting).attacks()))


def is_solvable(die: Die) -> bool:
    """Return True if the solver follows all that the die does, and all of that is on view."""
    if die.wild or die.dizzy or die.special or die.halved or die.ways_to_fall > MAX_WAYS_TO_FALL:
        return False
    return all(each in themes.ACTING_SKILLS + themes.IDLE_SKILLS for each in skills_of(die))


def _from_movers_side(position: Position) -> Position:
    """Return the turn as the first round of a plain duel, with seat 0 to move."""
    (mover,) = position.to_act
    seats = tuple(
        Seat(
            seat.button and Button(seat.button.name, seat.button.recipe),
            team,
            seat.recipe,
            seat.lineup,
            dice=seat.dice,
            captured=seat.captured,
        )
        for team, seat in enumerate((position.seats[mover], position.seats[1 - mover]))
    )
    initiative = int(position.initiative != mover)
    return Position(Rules(), seats, Phase.ATTACK, (0, 0), (0,), initiative=initiative)


def _state(position: Position) -> State:
    """Return the turn without what no longer matters, so that dice that play alike are equal."""
    own, theirs = position.seats
    has_mood = any(map(MOOD.on, own.dice + theirs.dice))

    def bare(die: Die) -> Die:
        return replace(die, letters=die.letters if has_mood else (), options=(), swapped=False)

    banked = captured_score(own.captured) - captured_score(theirs.captured)
    return State(tuple(map(bare, own.dice)), tuple(map(bare, theirs.dice)), banked)


def _puzzle(position: Position, solver: Solver) -> Puzzle | None:
    state = _state(position)
    if len(distinct_moves(solver, state)) < 2:
        return None
    best, *others = choices = solve(solver, state)
    if round(best.chance - others[0].chance, 9) < MIN_GAP:
        return None
    greedy_action = PLAYERS["greedy"](position, Puzzle.seat, Random(0))
    greedy = next(choice for choice in choices if choice.includes(greedy_action))
    if greedy is best or not (reason := _main_reason(solver, state, choices, greedy)):
        return None
    sentence, keys = reason.clause, [reason.theme.key]
    by_score = None if reason.protects is None else score_clause(state, reason.protects)
    if by_score and depends_on_score(solver, state, best):
        sentence, keys = f"{by_score}, and {sentence}", [themes.SCORE.key, *keys]
    if not best.attackers:
        keys.append(themes.PASSING.key)
    keys += [skill.name.lower() for skill in deciding_skills(solver, state, best)]
    keys = list(dict.fromkeys(keys))
    return Puzzle(
        position,
        tuple(map(_puzzle_move, choices)),
        tuple(keys),
        _rating(state, choices, greedy, keys),
        f"{sentence[0].upper()}{sentence[1:]}.",
    )


def _main_reason(
    solver: Solver, state: State, choices: list[Choice], greedy: Choice
) -> Reason | None:
    """Return a reason against the greedy move, and if possible against the second best too."""
    best, second = choices[:2]
    first = None
    for reason in Comparison(solver, state, best, greedy).reasons():
        if second is greedy or any(
            (each.name, each.protects) == (reason.name, reason.protects)
            for each in Comparison(solver, state, best, second).reasons()
        ):
            return reason
        first = first or reason
    return first


def _puzzle_move(choice: Choice) -> PuzzleMove:
    action, *same = (move.action for move in choice.moves)
    return PuzzleMove(action, abs(round(choice.chance, 9)), tuple(same))


def _rating(state: State, choices: list[Choice], greedy: Choice, keys: list[str]) -> int:
    """Guess how hard the puzzle is, from what makes the answer hard to see."""
    best, second = choices[:2]

    def size_taken(choice: Choice) -> int:
        return sum(state.theirs[at].size for at in choice.targets)

    action = best.move.action
    rating = (
        350
        + 210 * (len(state.own + state.theirs) - 3)
        + 110 * (min(len(choices), 8) - 2)
        + 2200 * max(0.35 - (best.chance - second.chance), 0)
        + 240 * (size_taken(best) < size_taken(greedy))
        + 160 * (isinstance(action, Attack) and len(action.attackers + action.targets) > 2)
        + 240 * (themes.NEXT_ATTACK.key in keys)
        + 160 * (len(keys) - 1)
    )
    return min(max(int(round(rating, -1)), MIN_RATING), MAX_RATING)
