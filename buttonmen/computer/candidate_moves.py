"""The moves worth weighing. There can be millions, so past a few dozen it takes a sample."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar

from msgspec.structs import replace

from buttonmen.actions import Action, Attack, Regain, Reroll, TagIn
from buttonmen.attack_kinds.skill import LONE_SKILL
from buttonmen.attacks.completion import completions, may_need_completion
from buttonmen.attacks.validation import validate_attack
from buttonmen.errors import IllegalMove
from buttonmen.game import legal_actions
from buttonmen.phases.turns import Turn
from buttonmen.position import Phase, Position

T = TypeVar("T")

MAX_COMPLETIONS = 5  # ways to give Fire help or name Turbo sizes, for one attack


def candidate_moves(position: Position, seat: int, most: int) -> list[Action]:
    if position.phase is not Phase.ATTACK:
        return _even_sample(list(islice(legal_actions(position, seat), 8 * most)), most)
    turn = Turn(position, seat)
    kinds = [
        _distinct_moves(turn, turn.aimed(bout.attacks([kind]), other), most)
        for other, bout in turn.bouts.items()
        for kind in bout.kinds()
    ]
    kinds = [[move for move in some if _is_not_duplicate(turn, move)] for some in kinds]
    kinds += [_distinct_moves(turn, turn.tags(other), most) for other in turn.rights.tag]
    moves = _interleave([*kinds, _distinct_moves(turn, turn.other_moves(), most)])[:most]
    forms = 1 if len(moves) == most else MAX_COMPLETIONS
    return _interleave([_sampled_completions(turn, move, forms) for move in moves])[:most]


def _distinct_moves(turn: Turn, moves: Iterator[Action], most: int) -> list[Action]:
    """One of each set of moves that differ only in which of two equal dice they use."""
    unlike: dict[Hashable, Action] = {}
    for move in islice(moves, 2 * most):
        unlike.setdefault(_move_key(turn, move), move)
    return sorted(unlike.values(), key=lambda move: -_size_taken(turn, move))


def _is_not_duplicate(turn: Turn, move: Action) -> bool:
    """False for one die's Skill attack where its Power attack would be the very same."""
    if not isinstance(move, Attack) or move.kind != LONE_SKILL.name or len(move.attackers) > 1:
        return True
    try:
        bout = turn.bouts[turn.defender(move.defender)]
        return validate_attack(bout, replace(move, kind=None)) is LONE_SKILL
    except IllegalMove:  # the kind matters, or something else has yet to be said
        return True


def _move_key(turn: Turn, move: Action) -> Hashable:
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
    return move


def _size_taken(turn: Turn, move: Action) -> int:
    if not isinstance(move, Attack):
        return 0
    theirs = turn.position.seats[turn.defender(move.defender)].dice
    return sum(theirs[at].size for at in move.targets)


def _sampled_completions(turn: Turn, move: Action, most: int) -> Sequence[Action]:
    if isinstance(move, Attack):
        bout = turn.bouts[turn.defender(move.defender)]
        if may_need_completion(bout):
            return _even_sample(list(islice(completions(bout, move), most * (most + 1))), most)
    return [move]


def _even_sample(items: list[T], most: int) -> list[T]:
    """The first, the last, and others evenly between."""
    if len(items) <= most:
        return items
    return [items[step * (len(items) - 1) // max(most - 1, 1)] for step in range(most)]


def _interleave(lists: Sequence[Sequence[Action]]) -> list[Action]:
    """The first of each, then the second of each, so that no kind crowds out another."""
    return [move for move in chain.from_iterable(zip_longest(*lists)) if move is not None]
