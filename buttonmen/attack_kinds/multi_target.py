"""The base of Speed, Berserk, Rush and Hoskins attacks: one die takes several that add up to it."""

from collections.abc import Iterator
from itertools import combinations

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
        values = [(target.value,) for target in targets]
        for attacker in attackers:
            for group, _ in groups_totalling(values, [attacker.value]):
                places = tuple(targets[index].place for index in group)
                yield Attack((attacker.place,), places, self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        values, own = [target.value for target in proposed.targets], proposed.attackers[0]
        if sum(values) == own.value:
            return None
        if len(values) == 1:
            return f"That die {proposed.targets[0].shows}, but yours {own.shows}."
        return f"{' + '.join(map(str, values))} is {sum(values)}, but your die {own.shows}."


class PairAttack(MultiTargetAttack):
    shape = "one die against exactly two dice"

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == 1 and targets == 2

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker in attackers:
            for first, second in combinations(targets, 2):
                if first.value + second.value == attacker.value:
                    yield Attack((attacker.place,), (first.place, second.place), self.name)
