"""The Control icon: a Skill attack that one of the opponent's dice joins."""

from collections.abc import Iterator
from itertools import combinations

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack, borrowed_and_target
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL
from buttonmen.attack_kinds.subset_sums import groups_totalling, totals
from buttonmen.english import listed
from buttonmen.icons.base import Icon


class ControlAttack(AttackKind):
    name = "Control"
    shape = "one or more dice of yours and one that you borrow, against a higher die"
    borrows = optional = is_limited = True

    @property
    def counts_as(self) -> str:
        return GROUP_SKILL.name

    def fits(self, attackers: int, targets: int) -> bool:
        return targets == 2

    def missing_message(self) -> str:
        return "You have no Control icon to use against that button."

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        regulars = [each for each in attackers if not each.traits.optional]
        addends = [each.traits.addends for each in regulars]
        for pair in combinations(targets, 2):
            borrowed, target = borrowed_and_target(pair)
            for group, _ in groups_totalling(addends, [target.value - borrowed.die.value]):
                places = tuple(sorted(regulars[index].place for index in group))
                yield Attack(places, (pair[0].place, pair[1].place), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        attackers, (borrowed, target) = proposed.attackers, borrowed_and_target(proposed.targets)
        if any(each.traits.optional for each in attackers):
            return "A Warrior cannot come into play by a Control attack."
        if target.value - borrowed.die.value in totals(each.traits.addends for each in attackers):
            return None
        values = [each.value for each in attackers]
        return (
            f"Your {listed(values)} and their {borrowed.die.value} make "
            f"{sum(values) + borrowed.die.value}, but their other die {target.shows}."
        )


ATTACK = ControlAttack()

CONTROL = Icon(
    "control",
    "Control",
    "Borrows one of the opponent's dice for a Skill attack. Pick your dice and both of theirs.",
    rulings=(
        "Any number of your own dice can join it. Of the two opposing dice, the one that shows "
        "more is the target.",
        "The borrowed die counts as its face, is rerolled, and stays with its owner. "
        "None of its attack skills act.",
        "You never have to, so it does not forbid a pass.",
        "Fire cannot help it, and no Warrior can join it. It can be used to punk, but not to tag.",
    ),
    attack=ATTACK,
)
