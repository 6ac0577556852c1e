"""The Combat icon: a Speed attack by any die."""

from collections.abc import Iterator

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import PlacedDice
from buttonmen.icons.base import Icon
from buttonmen.skills import speed


class CombatAttack(speed.SpeedAttack):
    name = "Combat"
    shape = "one die against two or more dice"
    optional = is_limited = True

    @property
    def counts_as(self) -> str:
        return speed.ATTACK.name

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == 1 and targets > 1

    def missing_message(self) -> str:
        return "You have no Combat icon to use against that button."

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        return (each for each in super().find(attackers, targets, donors) if each.targets[1:])


ATTACK = CombatAttack()

COMBAT = Icon(
    "combat",
    "Combat",
    "Makes a Speed attack: one die captures two or more dice that add up to its value.",
    rulings=("Any of your dice can make it. You never have to, so it does not forbid a pass.",),
    attack=ATTACK,
)
