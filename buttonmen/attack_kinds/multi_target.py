"""The base of Speed, Berserk and Rush attacks: one die takes several that add up to it."""

from collections.abc import Iterator

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_kinds.subset_sums import groups_totalling


class MultiTargetAttack(AttackKind):
    shape = "one die against one or more dice"

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == 1

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        values = [(target.die.value,) for target in targets]
        for attacker in attackers:
            for group, _ in groups_totalling(values, [attacker.die.value]):
                places = tuple(targets[index].place for index in group)
                yield Attack((attacker.place,), places, self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        values, own = (
            [target.die.value for target in proposed.targets],
            proposed.attackers[0].die.value,
        )
        if sum(values) == own:
            return None
        if len(values) == 1:
            return f"That die shows {values[0]}, but yours shows {own}."
        return f"{' + '.join(map(str, values))} is {sum(values)}, but your die shows {own}."
