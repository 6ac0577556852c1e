"""The Power attack: one die takes one that shows no more than it does."""

from buttonmen.attacks.kind import OneOnOne
from buttonmen.dice import Die


class PowerAttack(OneOnOne):
    name = "Power"
    inborn = True

    def reaches(self, attacker: Die, target: Die) -> bool:
        return attacker.value >= target.value

    def shortfall(self, attacker: Die, target: Die) -> str:
        return f"Your die shows {attacker.value}, but that die shows {target.value}, which is more."


POWER = PowerAttack()
