"""The `Puzzle` value: a position, the exact chance of each move, and why the best one wins."""

from hashlib import sha256
from typing import ClassVar

from buttonmen.actions import Action, Attack, Pass
from buttonmen.attacks.validation import validate_attack
from buttonmen.base_struct import FrozenStruct
from buttonmen.die_properties import score
from buttonmen.errors import IllegalMove
from buttonmen.phases.turns import Turn, attack_finder_for
from buttonmen.position import Position
from buttonmen.puzzles.themes import THEMES

ID_LENGTH = 12


class PuzzleMove(FrozenStruct, frozen=True):
    """A legal move, and the chance of winning the round after it. A draw counts half."""

    action: Attack | Pass
    chance: float
    same: tuple[Attack | Pass, ...] = ()  # by equal dice, or another kind of attack to the same end


class Puzzle(FrozenStruct, frozen=True):
    """A turn in a duel that has one right move. `storage.dump` and `storage.load` store it."""

    seat: ClassVar[int] = 0  # the solver's

    position: Position
    moves: tuple[PuzzleMove, ...]  # all of them, best first
    themes: tuple[str, ...]  # keys of `THEMES`
    rating: int  # an estimate of how hard it is
    explanation: str

    @property
    def id(self) -> str:
        """A name made from the dice in play and the scores. It says nothing of the answer."""
        sides = (" ".join([*map(str, seat.dice), str(score(seat))]) for seat in self.position.seats)
        return sha256("|".join(sides).encode()).hexdigest()[:ID_LENGTH]

    @property
    def best(self) -> PuzzleMove:
        return self.moves[0]

    @property
    def theme_names(self) -> list[str]:
        return [THEMES[key].name for key in self.themes]

    def move_for(self, action: Action) -> PuzzleMove:
        """Return the entry of `moves` for an attack or a pass, or raise `IllegalMove`."""
        if isinstance(action, Attack):
            finder = attack_finder_for(self.position, self.seat, action.defender)
            kind = validate_attack(finder, action)
            action = Attack(
                tuple(sorted(action.attackers)), tuple(sorted(action.targets)), kind.name
            )
        elif not isinstance(action, Pass):
            raise IllegalMove("Answer a puzzle with an attack or a pass.")
        elif reason := Turn(self.position, self.seat).why_not_pass():
            raise IllegalMove(reason)
        return next(move for move in self.moves if action in (move.action, *move.same))
