"""How much help a group of attackers can be given."""

from buttonmen.attack_kinds.base import PlacedDice
from buttonmen.attack_kinds.subset_sums import totals


def headroom(attackers: PlacedDice) -> int:
    """Help cannot raise a die past its size."""
    return sum(attacker.die.size - attacker.die.value for attacker in attackers)


def non_attacking_donors(donors: PlacedDice, attackers: PlacedDice) -> PlacedDice:
    """A die cannot both attack and help."""
    attacking = {attacker.place for attacker in attackers}
    return [donor for donor in donors if donor.place not in attacking]


def possible_help(donors: PlacedDice, attackers: PlacedDice) -> list[int]:
    """Every amount of help that these attackers can be given, ascending from 0."""
    gifts = (donor.traits.gifts for donor in non_attacking_donors(donors, attackers))
    return totals(gifts, most=headroom(attackers))
