"""How much help Fire dice (the donors) can give a group of attackers."""

from buttonmen.attack_kinds.base import PlacedDice
from buttonmen.attack_kinds.subset_sums import totals


def headroom(attackers: PlacedDice) -> int:
    """Return the most help that the attackers can take: it cannot raise a die past its size."""
    return sum(max(attacker.die.size - attacker.die.value, 0) for attacker in attackers)


def non_attacking_donors(donors: PlacedDice, attackers: PlacedDice) -> PlacedDice:
    """Return the donors that are not attacking, as a die cannot both attack and help."""
    attacking = {attacker.place for attacker in attackers}
    return [donor for donor in donors if donor.place not in attacking]


def possible_help(donors: PlacedDice, attackers: PlacedDice) -> list[int]:
    """Return every amount of help that these attackers can be given, ascending from 0."""
    help_amounts = (donor.traits.help_amounts for donor in non_attacking_donors(donors, attackers))
    return totals(help_amounts, most=headroom(attackers))
