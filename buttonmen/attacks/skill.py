"""The Skill attack: dice that add up to exactly what the target shows.

It is two kinds under one name, because several skills treat a lone attacker differently.
"""

from collections.abc import Iterator, Sequence

from buttonmen.actions import Attack
from buttonmen.attacks.kind import AttackKind, Piece
from buttonmen.attacks.totals import groups, totals


class SkillAttack(AttackKind):
    name = "Skill"
    inborn = True
    shape = "one or more dice against one die"

    def objection(self, attackers: Sequence[Piece], targets: Sequence[Piece]) -> str | None:
        goal = targets[0].die.value
        possible = totals(attacker.traits.shares for attacker in attackers)
        if goal in possible:
            return None
        return f"{_arithmetic(attackers, possible)}, but that die shows {goal}."


class LoneSkillAttack(SkillAttack):
    def find(self, attackers: Sequence[Piece], targets: Sequence[Piece]) -> Iterator[Attack]:
        for attacker in attackers:
            for target in targets:
                if target.die.value in attacker.traits.shares:
                    yield Attack((attacker.place,), (target.place,), self.name)


class GroupSkillAttack(SkillAttack):
    def fits(self, attackers: int, targets: int) -> bool:
        return attackers > 1 and targets == 1

    def find(self, attackers: Sequence[Piece], targets: Sequence[Piece]) -> Iterator[Attack]:
        shares = [attacker.traits.shares for attacker in attackers]
        for target in targets:
            for group in groups(shares, target.die.value):
                if len(group) > 1:
                    places = tuple(attackers[index].place for index in group)
                    yield Attack(places, (target.place,), self.name)


def _arithmetic(attackers: Sequence[Piece], possible: Sequence[int]) -> str:
    if len(possible) > 1:
        who = "Those dice" if len(attackers) > 1 else "Your die"
        return f"{who} can make {possible[0]} to {possible[-1]}"
    if len(attackers) == 1:
        return f"Your die shows {possible[0]}"
    return f"{' + '.join(str(attacker.die.value) for attacker in attackers)} is {possible[0]}"


LONE_SKILL = LoneSkillAttack()
GROUP_SKILL = GroupSkillAttack()
