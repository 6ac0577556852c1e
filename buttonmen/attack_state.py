"""An attack in progress, and the steps that every attack takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind
from buttonmen.dice import Row
from buttonmen.events import ExtraTurn
from buttonmen.skill_definition import Hook, Skill
from buttonmen.working_seat import WorkingDie, WorkingSeat


class AttackRules(NamedTuple):
    """The little that an attack needs to know about the format."""

    scored: bool = True
    most_dice: int | None = None  # that a split may leave a player, lost ones included


@dataclass(slots=True)
class AttackState:
    """Each step in `buttonmen.order.ATTACK` sees all of this, and calls no other step."""

    attack: Attack
    kind: AttackKind
    own: WorkingSeat
    theirs: WorkingSeat
    terms: AttackRules
    name_size: Callable[[WorkingDie], int]  # the size that the player named for this attacker
    attackers: list[WorkingDie] = field(default_factory=list)
    targets: list[WorkingDie] = field(default_factory=list)
    began: Row = ()  # the attackers as they were before any step
    captures: bool = True
    rolled_already: bool = False  # the attackers have had their reroll
    again: bool = False  # an extra turn has been earned

    def engage(self, attackers: list[WorkingDie], targets: list[WorkingDie]) -> None:
        self.attackers, self.targets = attackers, targets
        self.began = tuple([attacker.die for attacker in attackers])
        for attacker in attackers:
            attacker.attacked = True

    @property
    def captives(self) -> Sequence[WorkingDie]:
        return self.targets if self.captures else ()

    def attackers_with(self, skill: Skill) -> list[WorkingDie]:
        """As they are now, so not one that has since lost it."""
        return [attacker for attacker in self.attackers if skill.on(attacker.die)]

    def began_with(self, skill: Skill) -> bool:
        return any(skill.on(die) for die in self.began)

    @property
    def has_room_to_split(self) -> bool:
        held = len(self.own.fighters) + len(self.own.seat.lost)
        return self.terms.most_dice is None or held < self.terms.most_dice

    def pass_on(self, skill: Skill) -> None:
        """If an attacker began with the skill, every captive gains it, for the score."""
        if self.terms.scored and self.began_with(skill):
            for captive in self.captives:
                self.theirs.change(captive, captive.die.gaining(skill.code), skill)

    def earn_extra_turn(self, why: Skill) -> None:
        if not self.again:
            self.again = True
            self.own.log.append(ExtraTurn(self.own.number, why.name))


Step = Callable[[AttackState], None]


def reroll_attackers(clash: AttackState) -> None:
    for attacker in clash.attackers:
        if not clash.rolled_already:
            clash.own.reroll(attacker)
        elif attacker.blank:
            clash.own.roll(attacker)


def capture_targets(clash: AttackState) -> None:
    for captive in clash.captives:
        clash.theirs.fighters.remove(captive)
        clash.own.captured += (captive.die,)


Steps = tuple[Step | Hook[Step], ...]
