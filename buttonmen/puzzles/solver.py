"""Solving the rest of a round exactly: every move and every roll, to the end.

The rules list the attacks and roll the attackers. This adds that an attack captures its targets
and touches no other die, which is true of `themes.ACTING_SKILLS` and not of every skill.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Attack, Pass
from buttonmen.attack_state import AttackRules
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.resolution import resolve_attack, working_seats
from buttonmen.base_struct import FrozenStruct
from buttonmen.dice import Die, Row
from buttonmen.die_properties import die_score, kept_score
from buttonmen.position import Seat
from buttonmen.puzzles.themes import IDLE_SKILLS
from buttonmen.randomness import Tape, TapeExhausted
from buttonmen.score_margins import worth_may_change
from buttonmen.skills.konstant import KONSTANT
from buttonmen.skills.morphing import MORPHING
from buttonmen.skills.null import NULL
from buttonmen.skills.poison import POISON
from buttonmen.skills.value import VALUE

_KINDS = {kind.name: kind for kind in order.ATTACKS}
_PLAIN_IN_ATTACKS = "".join(skill.code for skill in (*IDLE_SKILLS, NULL, POISON, VALUE))
TIE = 1e-9  # chances that are closer than this are equal


class OverBudget(Exception):
    """The solver would examine more positions than it is allowed."""


class State(NamedTuple):
    """A turn, from the side that is to move."""

    own: Row
    theirs: Row
    banked: int  # the mover's lead in captured dice, in half points
    after_pass: bool = False


class Reroll(FrozenStruct, frozen=True, cache_hash=True):
    """An attacker that is yet to land: each die that it can become, with the probability."""

    faces: tuple[tuple[Die, float], ...]


PendingRow = tuple[Die | Reroll, ...]


class Move(NamedTuple):
    """A legal move, and the dice that it leaves. The mover's dice keep their places."""

    action: Attack | Pass
    own: PendingRow
    theirs: Row
    prize: int  # what the captured dice score, in half points


class Solver:
    """Gives chances of winning the round, a draw counting half.

    Raises `OverBudget` rather than examine more than `budget` positions in all.
    """

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._moves: dict[tuple[Row, Row], list[Move]] = {}
        self._chances: dict[tuple[PendingRow, Row, int, bool, bool], float] = {}

    def moves(self, state: State) -> list[Move]:
        """Return every legal move."""
        rows = state[:2]
        if rows not in self._moves:
            self._moves[rows] = list(_legal_moves(*rows))
        return self._moves[rows]

    def chance(self, state: State) -> float:
        """Return the mover's chance, with best play by both."""
        best = 0.0
        for move in self.moves(state):
            best = max(best, self.chance_after(state, move))
            if best > 1 - TIE:
                break
        return best

    def chance_after(self, state: State, move: Move) -> float:
        """Return the mover's chance after this move."""
        is_pass, is_over = isinstance(move.action, Pass), ends_round(state, move)
        key = (move.own, move.theirs, state.banked + move.prize, is_pass, is_over)
        chance = self._chances.get(key)
        if chance is None:
            chance = _certain_result(*key[:3])
            if chance is None:
                theirs = _result if is_over else self.chance
                chance = 1 - sum([odds * theirs(turn) for odds, turn in self.rolls(state, move)])
            self._chances[key] = chance
        return chance

    def rolls(self, state: State, move: Move) -> Iterator[tuple[float, State]]:
        """Yield each turn that the opponent can have after the move, with its probability."""
        rows: list[tuple[float, Row]] = [(1.0, ())]
        for die in move.own:
            faces = _faces(die)
            if not move.theirs and _stake_of(die).is_fixed:
                faces = ((faces[0][0], 1.0),)  # the round is over, and its roll scores nothing
            if len(rows) * len(faces) > self.budget:
                raise OverBudget
            rows = [(odds * its, (*row, face)) for odds, row in rows for face, its in faces]
        self.budget -= len(rows)
        banked, passed = -state.banked - move.prize, isinstance(move.action, Pass)
        return ((odds, State(move.theirs, row, banked, passed)) for odds, row in rows)


def ends_round(state: State, move: Move) -> bool:
    return not move.theirs or (state.after_pass and isinstance(move.action, Pass))


def lead(state: State) -> int:
    """Return the mover's lead as the dice lie, in half points."""
    return state.banked + kept_score(state.own) - kept_score(state.theirs)


def stake(die: Die) -> int:
    """Return how far the die's capture moves the lead, in half points. Poison's is negative."""
    return die_score(die, captured=False) + die_score(die, captured=True)


def _result(state: State) -> float:
    ahead = lead(state)
    return 0.5 if ahead == 0 else float(ahead > 0)


def _legal_moves(own: Row, theirs: Row) -> Iterator[Move]:
    attacks, may_pass = _legal_attacks(tuple(map(_as_listed, own)), tuple(map(_as_listed, theirs)))
    for attack in attacks:
        targets = tuple([theirs[at] for at in attack.targets])
        after: list[Die | Reroll] = list(own)
        skills = ""
        for at in attack.attackers:
            die = own[at]
            skills += die.skills
            after[at] = _reroll(die, attack.kind, targets if MORPHING.code in die.skills else ())
        left = tuple([die for at, die in enumerate(theirs) if at not in attack.targets])
        yield Move(attack, tuple(after), left, _prize(targets, skills))
    if may_pass:
        yield Move(Pass(), own, theirs, 0)


@lru_cache(maxsize=8192)
def _as_listed(die: Die) -> Die:
    """Return a die with the same attacks. For a plain die only the value counts."""
    return die if die.skills.strip(_PLAIN_IN_ATTACKS) else _plain_die(die.value)


@lru_cache(maxsize=1024)
def _plain_die(value: int) -> Die:
    return Die((value,), value)


@lru_cache(maxsize=32_768)
def _legal_attacks(own: Row, theirs: Row) -> tuple[tuple[Attack, ...], bool]:
    """Return the attacks, and whether the mover may pass."""
    finder = AttackFinder(Seat(None, 0, dice=own), Seat(None, 1, dice=theirs))
    attacks = tuple(finder.attacks())
    return attacks, not attacks or not (any(map(finder.compels, attacks)) or finder.must_attack())


@lru_cache(maxsize=4096)
def _prize(targets: Row, attackers_skills: str) -> int:
    for skill in (NULL, VALUE):
        if skill.code in attackers_skills:
            targets = tuple(die.gaining(skill.code) for die in targets)
    return sum(die_score(die, captured=True) for die in targets)


@lru_cache(maxsize=8192)
def _reroll(die: Die, kind: str, targets: Row) -> Reroll:
    """Return what the attacker can become. Its targets matter only if it is Morphing."""
    blank = tuple(replace(each, value=1, skills="") for each in targets) or (Die((1,), 1),)
    return _played_out(die if KONSTANT.on(die) else replace(die, value=1), kind, blank)


@lru_cache(maxsize=2048)
def _played_out(die: Die, kind: str, targets: Row) -> Reroll:
    """Make the attack by the rules, once for each way that the die can fall."""
    attack = Attack((0,), tuple(range(len(targets))), kind)
    seats = (0, Seat(None, 0, dice=(die,))), (1, Seat(None, 1, dice=targets))
    faces: dict[Die, float] = {}
    tapes: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    for drawn, odds in tapes:
        own, theirs = working_seats(*seats, Tape(drawn), [])
        try:
            resolve_attack(own, theirs, attack, _KINDS[kind], AttackRules())
        except TapeExhausted as need:
            tapes += [((*drawn, option), odds / len(need.options)) for option in need.options]
        else:
            (face,) = own.to_seat().dice
            faces[face] = faces.get(face, 0) + odds
    return Reroll(tuple(faces.items()))


def _faces(die: Die | Reroll) -> tuple[tuple[Die, float], ...]:
    return die.faces if isinstance(die, Reroll) else ((die, 1.0),)


class _Stake(NamedTuple):
    kept: int
    if_captured: int
    is_fixed: bool  # no roll or skill of its own can change what any die is worth


@lru_cache(maxsize=8192)
def _stake_of(die: Die | Reroll) -> _Stake:
    faces = tuple(face for face, _ in _faces(die))
    is_fixed = not worth_may_change(Seat(None, 0, dice=faces), Seat(None, 1))
    return _Stake(die_score(faces[0], captured=False), stake(faces[0]), is_fixed)


def _certain_result(own: PendingRow, theirs: Row, banked: int) -> float | None:
    """Return the result for `own` if it is the same whichever dice are captured."""
    lowest = highest = banked
    for sign, row in ((1, own), (-1, theirs)):
        for kept, if_captured, is_fixed in map(_stake_of, row):
            if not is_fixed:
                return None
            swing = -sign * if_captured
            lowest += sign * kept + min(swing, 0)
            highest += sign * kept + max(swing, 0)
    return 1.0 if lowest > 0 else 0.0 if highest < 0 else None
