"""The mutable state of an attack being resolved, and the steps common to all attacks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind
from buttonmen.dice import Row
from buttonmen.events import AttackerCaptured, ExtraTurn
from buttonmen.skill_definition import Hook, Skill
from buttonmen.working_seat import WorkingDie, WorkingSeat


class AttackRules(NamedTuple):
    """The format's settings that affect how an attack resolves."""

    scored: bool = True
    most_dice: int | None = None  # a split may not take a player above this, lost dice included


@dataclass(slots=True)
class AttackState:
    """An attack being resolved.

    Each step in `buttonmen.order.ATTACK` is given this, and calls no other step.
    """

    attack: Attack
    kind: AttackKind
    own: WorkingSeat
    theirs: WorkingSeat
    terms: AttackRules
    name_size: Callable[[WorkingDie], int]  # the size that the player named for this attacker
    is_dry_run: bool = False  # no die dodges or rebounds, so that every later step is tried
    may_pause: bool = False  # a Trip stops if its target's owner has a question
    attackers: list[WorkingDie] = field(default_factory=list)
    targets: list[WorkingDie] = field(default_factory=list)
    began: Row = ()  # the attackers as they were before any step
    captives: list[WorkingDie] = field(default_factory=list)  # the targets that will be captured
    rolled_already: bool = False  # the attackers have had their reroll
    again: bool = False  # an extra turn has been earned

    def engage(self, attackers: list[WorkingDie], targets: list[WorkingDie]) -> None:
        """Set the attackers and targets that the following steps act on."""
        self.attackers, self.targets, self.captives = attackers, targets, targets
        self.began = tuple([attacker.die for attacker in attackers])
        for attacker in attackers:
            attacker.attacked = True

    def attackers_with(self, skill: Skill) -> list[WorkingDie]:
        """Return the attackers that have the skill now, not one that has since lost it."""
        return [attacker for attacker in self.attackers if skill.on(attacker.die)]

    def began_with(self, skill: Skill) -> bool:
        """Return True if an attacker had the skill before any step ran."""
        return any(skill.on(die) for die in self.began)

    @property
    def has_room_to_split(self) -> bool:
        """True if one more die would not take the attacking seat past the format's limit."""
        held = len(self.own.working_dice) + len(self.own.seat.lost)
        return self.terms.most_dice is None or held < self.terms.most_dice

    def give_to_captives(self, skill: Skill) -> None:
        """Give every captive the skill, for scoring, if an attacker began with it."""
        if self.terms.scored and self.began_with(skill):
            for captive in self.captives:
                self.theirs.change(captive, captive.die.gaining(skill.code), skill)

    def halve_for_scoring(self, attacker: WorkingDie, why: Skill) -> None:
        """Halve an attacker that is about to leave play, rounding up, if the format keeps score."""
        if self.terms.scored and not attacker.die.wild:
            half = max(attacker.die.split(), key=lambda piece: piece.size)
            self.own.change(attacker, replace(half, value=min(half.value, half.size)), why)

    def lose_attacker(self, attacker: WorkingDie, why: Skill) -> None:
        """Move an attacker to the defender's captured dice. Later steps do not act on it."""
        own, theirs = self.own, self.theirs
        own.log.append(
            AttackerCaptured(theirs.number, own.number, attacker.die, attacker.place, why.name)
        )
        self.attackers.remove(attacker)
        own.working_dice.remove(attacker)
        theirs.captured += (attacker.die,)

    def earn_extra_turn(self, why: Skill) -> None:
        """Grant an extra turn. An attack earns one at most."""
        if not self.again:
            self.again = True
            self.own.log.append(ExtraTurn(self.own.number, why.name))


Step = Callable[[AttackState], None]


def reroll_attackers(state: AttackState) -> None:
    """Reroll the attackers or, after a Trip, roll only those that have no value."""
    for attacker in state.attackers:
        if not state.rolled_already:
            state.own.reroll(attacker)
        elif attacker.blank:
            state.own.roll(attacker)


def capture_targets(state: AttackState) -> None:
    """Move the captives from the defender's row to the attacker's captured dice."""
    for captive in state.captives:
        state.theirs.working_dice.remove(captive)
        state.own.captured += (captive.die,)


Steps = tuple[Step | Hook[Step], ...]
