"""How much help a group of attackers can be given."""

from buttonmen.attacks.kind import Pieces
from buttonmen.attacks.totals import totals


def headroom(attackers: Pieces) -> int:
    """Help cannot raise a die past its size."""
    return sum(attacker.die.size - attacker.die.value for attacker in attackers)


def others(donors: Pieces, attackers: Pieces) -> Pieces:
    """A die cannot both attack and help."""
    attacking = {attacker.place for attacker in attackers}
    return [donor for donor in donors if donor.place not in attacking]


def amounts(donors: Pieces, attackers: Pieces) -> list[int]:
    """Every amount of help that these attackers can be given, ascending from 0."""
    gifts = (donor.traits.gifts for donor in others(donors, attackers))
    return totals(gifts, most=headroom(attackers))
