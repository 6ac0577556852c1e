"""What a die counts as in an attack. `buttonmen.order.VALUES` lists the skills that change it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from buttonmen.dice import Die, Row
from buttonmen.events import Counted
from buttonmen.skill_definition import Hook, Skill


class Count(NamedTuple):
    """What a die counts as, and the skills that moved that from its face."""

    die: Die
    value: int
    skills: tuple[Skill, ...] = ()

    def events(self, seat: int) -> Iterator[Counted]:
        """Yield the event that reports this count, unless it is simply the die's face."""
        if self.value != self.die.value:
            yield Counted(seat, self.die, self.value, tuple(skill.name for skill in self.skills))


@dataclass(frozen=True)
class ValueRules:
    """The skills that change what a die counts as, grouped by which die has the skill.

    The groups act in this order.
    """

    own: tuple[Hook[Callable[[bool], int]], ...]  # an amount to add, given whether it is attacking
    beside: tuple[Hook[Callable[[Die, Row], int]], ...]  # one to add to a target, given its row
    against: tuple[Hook[Callable[[int], int]], ...]  # a target's value to an attacker that has it

    @cached_property
    def codes(self) -> frozenset[str]:
        """The codes of all these skills. Without one on the table, every die counts as its face."""
        hooks: tuple[Hook[Any], ...] = (*self.own, *self.beside, *self.against)
        return frozenset(hook.skill.code for hook in hooks)

    def as_attacker(self, die: Die) -> Count:
        """Return what the die counts as when it attacks."""
        return _added(die, {hook.skill: hook.run(True) for hook in self.own if hook.skill.on(die)})

    def as_target(self, die: Die, row: Row = (), attackers: Row = ()) -> Count:
        """Return what the die counts as when it lies in `row` and these dice attack it."""
        amounts = {hook.skill: hook.run(False) for hook in self.own if hook.skill.on(die)}
        count = _added(die, amounts | {hook.skill: hook.run(die, row) for hook in self.beside})
        for hook in self.against:
            if any(map(hook.skill.on, attackers)):
                count = Count(die, hook.run(count.value), (*count.skills, hook.skill))
        return count


def _added(die: Die, amounts: dict[Skill, int]) -> Count:
    """Return the die's face plus these amounts, which cannot take it below 0."""
    skills = tuple(skill for skill, amount in amounts.items() if amount)
    return Count(die, max(0, die.value + sum(amounts.values())), skills)
