"""Choosing which moves to evaluate. There can be millions, so past a few dozen it samples."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar, assert_never

from msgspec.structs import replace

from buttonmen.actions import (
    Action,
    Answer,
    Attack,
    Auxiliary,
    BringIn,
    Choose,
    Decline,
    Focus,
    Pass,
    Regain,
    Reroll,
    Reserve,
    Resign,
    SendIn,
    Surrender,
    TagIn,
    TakeChance,
    Teleport,
)
from buttonmen.attack_kinds.skill_attack import LONE_SKILL
from buttonmen.attacks.completion import completions, may_need_completion
from buttonmen.attacks.validation import validate_attack
from buttonmen.errors import IllegalMove
from buttonmen.game import legal_actions
from buttonmen.phases.asking import offers
from buttonmen.phases.turns import Turn
from buttonmen.position import Phase, Position
from buttonmen.questions import Question

T = TypeVar("T")

MAX_COMPLETIONS = 5  # ways to give Fire help or name Turbo sizes, for one attack
MAX_LISTED_COMPLETIONS = 100  # from which those are picked
MAX_ANSWERS = 7  # to a question that is offered on a turn: all the ways to pick from three dice


def candidate_moves(position: Position, seat: int, most: int, fill: bool = False) -> list[Action]:
    """Return up to `most` of the seat's legal moves, spread over the kinds of move.

    With `fill`, any room that is left goes to more Turbo sizes and Fire help.
    """
    if position.phase is not Phase.ATTACK:
        return even_sample(list(islice(legal_actions(position, seat), 8 * most)), most)
    turn = Turn(position, seat)
    kinds = [
        _distinct_moves(turn, turn.aimed(finder.attacks([kind]), other), most)
        for other, finder in turn.finders.items()
        for kind in finder.kinds()
    ]
    kinds = [[move for move in some if _is_not_duplicate(turn, move)] for some in kinds]
    kinds += [_distinct_moves(turn, turn.tags(other), most) for other in turn.rights.tag]
    kinds += [list(distinct_answers(each, MAX_ANSWERS)) for each in offers(position, seat)]
    moves = _interleave([*kinds, _distinct_moves(turn, turn.other_moves(), most)])[:most]
    forms = 1 if len(moves) == most else max(MAX_COMPLETIONS, fill * most)
    completed = [_sampled_completions(turn, move, forms) for move in moves]
    while fill and forms > MAX_COMPLETIONS and sum(min(len(c), forms) for c in completed) > most:
        forms -= 1
    return _interleave([even_sample(each, forms) for each in completed])[:most]


def distinct_answers(question: Question, most: int) -> list[Answer]:
    """Return up to `most` answers, of which no two differ only in which equal options they pick."""
    if question.advised is not None:
        return [Answer(question.asker, question.advised)]
    unlike: dict[Hashable, Answer] = {}
    for answer in islice(question.answers(), 8 * most):
        unlike.setdefault(tuple(sorted(question.labels(answer.picks))), answer)
    return even_sample(list(unlike.values()), most)


def _distinct_moves(turn: Turn, moves: Iterator[Action], most: int) -> list[Action]:
    """Return one of each set of moves that differ only in which of two equal dice they use."""
    unlike: dict[Hashable, Action] = {}
    for move in islice(moves, 2 * most):
        unlike.setdefault(_move_key(turn, move), move)
    return sorted(unlike.values(), key=lambda move: -_size_taken(turn, move))


def _is_not_duplicate(turn: Turn, move: Action) -> bool:
    """Return False for one die's Skill attack if its Power attack would be identical."""
    if not isinstance(move, Attack) or move.kind != LONE_SKILL.name or len(move.attackers) > 1:
        return True
    try:
        finder = turn.finders[turn.defender(move.defender)]
        return validate_attack(finder, replace(move, kind=None)) is LONE_SKILL
    except IllegalMove:  # the kind matters, or Fire help or a Turbo size is missing
        return True


def _move_key(turn: Turn, move: Action) -> Hashable:
    """Return a key that is equal for moves that use equal dice."""
    own = turn.own.dice
    match move:
        case Attack(attackers, targets, defender=defender):
            theirs = turn.position.seats[turn.defender(defender)].dice
            return tuple(own[at] for at in attackers), tuple(theirs[at] for at in targets)
        case TagIn(attackers):
            return tuple(own[at] for at in attackers)
        case Reroll(die):
            return Reroll, own[die]
        case Regain(die):
            return Regain, turn.own.lost[die]
        case Answer() | Teleport() | Pass() | Surrender() | Resign():
            return move
        case (
            Auxiliary()
            | Reserve()
            | SendIn()
            | BringIn()
            | Choose()
            | Focus()
            | TakeChance()
            | Decline()
        ):
            raise ValueError(f"{move} is not a move of the attack phase.")
        case _:
            assert_never(move)


def _size_taken(turn: Turn, move: Action) -> int:
    """Return the total size of an attack's targets, or 0 for any other move."""
    if not isinstance(move, Attack):
        return 0
    theirs = turn.position.seats[turn.defender(move.defender)].dice
    return sum(theirs[at].size for at in move.targets)


def _sampled_completions(turn: Turn, move: Action, most: int) -> list[Action]:
    """Return up to `most` forms of the move, with Fire help and Turbo sizes filled in."""
    if isinstance(move, Attack):
        finder = turn.finders[turn.defender(move.defender)]
        if may_need_completion(finder):
            listed = min(most * (most + 1), MAX_LISTED_COMPLETIONS)
            return even_sample(list(islice(completions(finder, move), listed)), most)
    return [move]


def even_sample(items: list[T], most: int) -> list[T]:
    """Return up to `most` items: the first, the last, and others evenly between."""
    if len(items) <= most:
        return items
    return [items[step * (len(items) - 1) // max(most - 1, 1)] for step in range(most)]


def _interleave(lists: Sequence[Sequence[Action]]) -> list[Action]:
    """Merge the lists by taking from each in turn, so that no kind crowds out another."""
    return [move for move in chain.from_iterable(zip_longest(*lists)) if move is not None]
