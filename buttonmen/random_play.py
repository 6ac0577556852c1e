"""A player who makes any legal move, and never surrenders.

Moves can number millions, so it never lists them all: it picks an attack and then a way to
finish it, and picks its sizes one at a time.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import TypeVar

from buttonmen.actions import Action, Attack, Choose
from buttonmen.attacks.completion import completions, may_need_completion
from buttonmen.dice import SWING_SIZES
from buttonmen.errors import IllegalMove
from buttonmen.game import legal_actions
from buttonmen.phases.asking import offers
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.phases.turns import Turn
from buttonmen.position import Phase, Position

MAX_LISTED_MOVES = 500  # of each kind of attack, and of moves before the first turn

T = TypeVar("T")


def random_action(position: Position, seat: int, random: Random) -> Action:
    """Return a random legal move of the seat. Raise `IllegalMove` if it is not to act."""
    if seat not in position.to_act:
        raise IllegalMove("It is not your turn.")
    if position.phase is Phase.ATTACK:
        return _random_turn(Turn(position, seat), random)
    if position.phase is Phase.CHOOSE and not position.seats[seat].asked:
        return _random_sizes(SizeMenu(position.seats[seat]), random)
    return random.choice(_first_moves(legal_actions(position, seat)))


def _random_turn(turn: Turn, random: Random) -> Action:
    attacks = (each for other in turn.finders for each in _attacks(turn, other))
    tags = (each for other in turn.rights.tag for each in _first_moves(turn.tags(other)))
    answers = [random.choice(_first_moves(q.answers())) for q in offers(turn.position, turn.seat)]
    move = random.choice([*attacks, *tags, *turn.other_moves(), *answers])
    if isinstance(move, Attack):
        finder = turn.finders[turn.defender(move.defender)]
        if may_need_completion(finder):
            return next(completions(finder, move, lambda ways: random.sample(ways, len(ways))))
    return move


def _attacks(turn: Turn, other: int) -> Iterator[Attack]:
    """Return a bounded selection of the attacks on `other`, with every kind represented."""
    finder = turn.finders[other]
    attacks = _first_moves(finder.attacks())
    if len(attacks) == MAX_LISTED_MOVES:  # one kind must not crowd out the others
        attacks = [
            attack for kind in finder.kinds() for attack in _first_moves(finder.attacks([kind]))
        ]
    return turn.aimed(iter(attacks), other)


def _random_sizes(menu: SizeMenu, random: Random) -> Choose:
    while True:  # a button's special may refuse some
        choice = Choose(
            {letter: random.choice(SWING_SIZES[letter]) for letter in menu.letters},
            tuple(random.choice(die.sizes) for die in menu.option_dice),
            tuple(random.choice(die.plasma) for die in menu.plasma_dice),
        )
        if not menu.refusal(choice):
            return choice


def _first_moves(moves: Iterator[T]) -> list[T]:
    return list(islice(moves, MAX_LISTED_MOVES))
