"""The Power attack: one die takes one that shows no more than it does."""

from collections.abc import Iterator

from buttonmen import wildcard
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_kinds.fire_help import possible_help
from buttonmen.dice import Die


def strength(die: Die) -> int:
    """Return what the die counts as when it makes a Power attack: an Ace is high."""
    return wildcard.ACE_IN_A_POWER_ATTACK if die.wild and die.value == wildcard.ACE else die.value


def why_too_weak(attacker: Die, target: Die, help: int = 0) -> str | None:
    """Return why the attacker cannot take the target by Power, or None if it can."""
    if strength(attacker) + help >= target.value:
        return None
    shows = f"shows {strength(attacker)}" + (f", with {help} of help" if help else "")
    return f"Your die {shows}, but that die shows {target.value}, which is more."


class PowerAttack(AttackKind):
    name = "Power"
    innate = takes_help = True

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker in attackers:
            reach = strength(attacker.die) + (
                possible_help(donors, [attacker])[-1] if donors else 0
            )
            for target in targets:
                if reach >= target.die.value:
                    yield Attack((attacker.place,), (target.place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        return why_too_weak(proposed.attackers[0].die, proposed.targets[0].die, proposed.help)


POWER = PowerAttack()
