"""The Power attack: one die takes one that shows no more than it does."""

from collections.abc import Iterator

from buttonmen import wildcard
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, PlacedDie, ProposedAttack
from buttonmen.attack_kinds.fire_help import possible_help


def strength(attacker: PlacedDie) -> int:
    """Return what the die counts as when it makes a Power attack: an Ace is high."""
    if attacker.die.wild and attacker.die.value == wildcard.ACE:
        return attacker.value + wildcard.ACE_IN_A_POWER_ATTACK - wildcard.ACE
    return attacker.value


def why_too_weak(attacker: PlacedDie, target: PlacedDie, help: int = 0) -> str | None:
    """Return why the attacker cannot take the target by Power, or None if it can."""
    if strength(attacker) + help >= target.value:
        return None
    verb = "shows" if attacker.value == attacker.die.value else "counts as"
    helped = f", with {help} of help" if help else ""
    return (
        f"Your die {verb} {strength(attacker)}{helped}, but that die {target.shows}, which is more."
    )


class PowerAttack(AttackKind):
    name = "Power"
    innate = takes_help = True

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker in attackers:
            reach = strength(attacker) + (possible_help(donors, [attacker])[-1] if donors else 0)
            for target in targets:
                if reach >= target.value:
                    yield Attack((attacker.place,), (target.place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        return why_too_weak(proposed.attackers[0], proposed.targets[0], proposed.help)


POWER = PowerAttack()
