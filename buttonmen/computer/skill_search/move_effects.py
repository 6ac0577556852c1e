"""What an attack or a Teleport does to the dice that take part, worked out by the full rules.

Most dice are rerolled or captured whatever they show. So a move is played once with their values
left out, and the result serves every position in which those dice meet.
"""

from collections.abc import Hashable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Attack, Teleport
from buttonmen.attack_state import AttackRules
from buttonmen.attacks.resolution import resolve_attack
from buttonmen.computer.skill_search.outcomes import Branch, outcomes_of
from buttonmen.computer.skill_search.unrolled import (
    Face,
    Parts,
    changed,
    faces_of,
    merged,
    rolled,
    split,
)
from buttonmen.dice import Die, Row
from buttonmen.die_properties import captured_score
from buttonmen.position import Seat
from buttonmen.skill_definition import Skill
from buttonmen.skills import teleport
from buttonmen.skills.dodge import DODGE
from buttonmen.skills.konstant import KONSTANT
from buttonmen.skills.radioactive import RADIOACTIVE
from buttonmen.skills.rebound import REBOUND
from buttonmen.skills.time_and_space import TIME_AND_SPACE
from buttonmen.skills.trip import TRIP
from buttonmen.skills.value import VALUE
from buttonmen.specials.crypto import SCORELESS_LOSS
from buttonmen.working_seat import Cause, WorkingDie, WorkingSeat

MAX_TRIES = 160  # a move that can go more ways than about this is played for a sample of them
FACES_A_TRY = 12  # sorting so many faces into parts takes as long as playing an attack
TELEPORT = teleport.TELEPORT.name

# A move's result can depend on what a die with one of these showed.
_VALUE_MATTERS = frozenset(skill.code for skill in (DODGE, KONSTANT, REBOUND, VALUE))


class Exchange(NamedTuple):
    """A move, with only the dice that take part. Places count among those."""

    kind: str  # of attack, or `TELEPORT`
    own: Row
    theirs: Row
    attackers: tuple[int, ...]
    targets: tuple[int, ...]
    fire: tuple[tuple[int, int], ...]
    turbo: tuple[tuple[int, int], ...]
    is_loss_scoreless: tuple[bool, ...]  # by Crypto's trick: the mover's next, and the other's


class Aftermath(NamedTuple):
    """What a move changes besides the dice on the table."""

    gain: int  # in the mover's lead in captured dice, in half points
    again: bool
    barred: str  # a kind of attack that the other side cannot make next
    is_trick_spent: tuple[bool, ...]


class Effect(NamedTuple):
    """One way that a move can go."""

    odds: float
    aftermath: Aftermath
    dice: tuple[tuple[Face, ...], ...]  # what takes the place of each die, the mover's first


class Effects(NamedTuple):
    """Every way that a move can go."""

    effects: tuple[Effect, ...]
    effort: float  # that they took to work out, in plain attacks played
    is_exact: bool


@lru_cache(maxsize=4096)
def without_value(die: Die) -> Die:
    """Return the die as an `Exchange` needs it: showing 1, unless what it shows can matter."""
    return replace(die, value=1) if _VALUE_MATTERS.isdisjoint(die.skills) else die


def not_dizzy(face: Face) -> Face:
    if faces_of(face)[0][0].dizzy:
        return changed(face, lambda die: replace(die, dizzy=False))
    return face


@lru_cache(maxsize=2048)
def effects_of(exchange: Exchange) -> Effects:
    """Play the move for each way that it can go, leaving unrolled the dice that decide nothing."""
    found = outcomes_of(lambda branch: _play(exchange, branch), MAX_TRIES)
    effects = []
    for (aftermath, counts), faces, odds in merged(found.odds):
        left = iter(faces)
        effects.append(Effect(odds, aftermath, tuple([tuple(islice(left, n)) for n in counts])))
    ways = sum([len(faces_of(face)) for _, faces in found.odds for face in faces])
    effort = found.tries + ways / FACES_A_TRY * (found.tries > 1)
    return Effects(tuple(effects), effort, found.is_exact)


def _play(
    exchange: Exchange, branch: Branch
) -> tuple[tuple[Aftermath, tuple[int, ...]], tuple[Face, ...]]:
    """Return one result of the move: its aftermath, how many dice each die became, and those."""
    own, theirs = (_DeferringSeat(number, exchange, branch) for number in (0, 1))
    theirs.rival = own
    if exchange.kind == TELEPORT:
        teleport.SWAP.make(own, theirs, Teleport(0, 0))
        again = False
    else:
        name, _, _, attackers, targets, fire, turbo, _ = exchange
        sizes = len(attackers), len(targets)
        kind = next(each for each in order.ATTACKS if each.name == name and each.fits(*sizes))
        attack = Attack(attackers, targets, name, fire=dict(fire), turbo=dict(turbo))
        again = resolve_attack(own, theirs, attack, kind, AttackRules())
    gain = captured_score(own.captured) - captured_score(theirs.captured)
    spent = own.seat.special_used, theirs.seat.special_used
    faces = (*map(not_dizzy, own.faces()), *theirs.faces())
    return (
        Aftermath(gain, again, theirs.seat.barred, spent),
        own.counts() + theirs.counts(),
    ), faces


class _DeferringSeat(WorkingSeat):
    """A seat whose rolls settle no more than the move needs to know.

    The rules see one of the values that are still possible. `faces` gives them all.
    """

    rival: WorkingSeat

    def __init__(self, number: int, exchange: Exchange, branch: Branch) -> None:
        dice = exchange.theirs if number else exchange.own
        trick = SCORELESS_LOSS if exchange.is_loss_scoreless[number] else ""
        super().__init__(
            number, Seat(None, number, dice=dice, trick=trick), order.REROLL, branch, []
        )
        self._exchange, self._branch = exchange, branch
        self._landed: dict[WorkingDie, Face] = {}

    def turn(self, working_die: WorkingDie, value: int, why: Skill) -> None:
        working_die.die = replace(working_die.die, value=value)  # it draws no cards

    def reroll(
        self, working_die: WorkingDie, why: Cause | None = None, resize: bool = True
    ) -> None:
        if working_die.blank or not order.REROLL.stays(working_die.die):
            self._land(working_die, rolled(working_die.die, resize, working_die.size_settled), why)

    def roll(self, working_die: WorkingDie, why: Cause | None = None) -> None:
        self._land(working_die, rolled(working_die.die), why)

    def _land(self, working_die: WorkingDie, face: Face, why: Cause | None) -> None:
        if parts := self._deciding_parts(working_die, face, why):
            face = parts[self._branch.choose([odds for _, odds in parts])][0]
        self._landed[working_die] = face
        working_die.die = faces_of(face)[0][0]
        working_die.blank, working_die.rolled = False, True

    def _deciding_parts(self, working_die: WorkingDie, face: Face, why: Cause | None) -> Parts:
        """Return the parts of a roll after which the move goes on differently, if any do."""
        exchange = self._exchange
        if why is TRIP or why is DODGE or why is REBOUND:
            skills = "".join([exchange.own[at].skills for at in exchange.attackers])
            against = working_die.die.value
            if why is TRIP:
                against = order.VALUES.as_attacker(self.rival.at(exchange.attackers[0]).die).value
            return _target_parts(face, why, against, skills)
        if why or self.number:
            return ()
        if exchange.kind == TRIP.name and not working_die.rolled:
            return faces_of(face)
        return _odd_and_even(face) if TIME_AND_SPACE.on(working_die.die) else ()

    def faces(self) -> list[Face]:
        """Return its dice, each with every value that it may still show."""
        return [self._face(each) for each in self.working_dice]

    def _face(self, working_die: WorkingDie) -> Face:
        die = working_die.die
        face = self._landed.get(working_die, die)
        if faces_of(face)[0][0] is die:
            return face
        return changed(face, lambda each: replace(die, value=each.value))  # a skill has changed it

    def counts(self) -> tuple[int, ...]:
        """Return how many dice now lie in the place of each that it began with."""
        places = [each.place for each in self.working_dice]
        return tuple([places.count(at) for at in range(len(self.seat.dice))])


@lru_cache(maxsize=256)
def _odd_and_even(face: Face) -> Parts:
    return split(face, lambda die: die.value % 2)


@lru_cache(maxsize=2048)
def _target_parts(face: Face, why: Skill, against: int, attackers_skills: str) -> Parts:
    """Split a target's roll by how it compares with a Trip die's count, or with what it showed.

    A captured die's size and skills matter too, and so may its value.
    """
    read_later = _VALUE_MATTERS - {why.code}
    counted = _as_targets(face, attackers_skills)

    def key(die: Die) -> Hashable:
        escapes = counted[die] > against if why is TRIP else why is DODGE and die.value < against
        if escapes and not RADIOACTIVE.on(die):
            return None
        if VALUE.code in attackers_skills or not read_later.isdisjoint(die.skills):
            return die
        return escapes, why is REBOUND and die.value > against, die.sides, die.skills

    return split(face, key)


@lru_cache(maxsize=256)
def _as_targets(face: Face, attackers_skills: str) -> dict[Die, int]:
    """Return what each die that the face can be counts as, against attackers with these skills."""
    attackers = (Die((1,), 1, attackers_skills),)
    return {
        die: order.VALUES.as_target(die, attackers=attackers).value for die, _ in faces_of(face)
    }
