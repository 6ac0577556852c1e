"""The Evil die skill."""

from collections.abc import Iterator

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack, seen_by
from buttonmen.attack_kinds.power import POWER, strength, why_too_weak
from buttonmen.skill_definition import Skill, forbid_kind


class EvilAttack(AttackKind):
    """Several Power attacks in one turn. A single one is just a Power attack."""

    name = POWER.name
    in_pairs = True

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == targets > 1

    def missing_message(self) -> str:
        return "Only Evil dice can make several Power attacks in one turn."

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for pairs in _pairings(attackers, targets):
            if len(pairs) > 1:
                yield Attack(tuple(pairs), tuple(pairs.values()), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        pairs = zip(proposed.attackers, proposed.targets, strict=True)
        return next(filter(None, (why_too_weak(own, target) for own, target in pairs)), None)


def _pairings(attackers: PlacedDice, targets: PlacedDice) -> Iterator[dict[int, int]]:
    """Yield each way to give some of the attackers a target of their own."""
    for index, attacker in enumerate(attackers):
        for target in seen_by([attacker], targets):
            if strength(attacker) >= target.value:
                yield {attacker.place: target.place}
                left = [other for other in targets if other.place != target.place]
                for rest in _pairings(attackers[index + 1 :], left):
                    yield {attacker.place: target.place, **rest}


ATTACK = EvilAttack()

EVIL = Skill(
    "E",
    "Evil",
    "Any number of your Evil dice can each make a Power attack in the same turn. "
    "They never join a Skill attack.",
    rulings=(
        "Each takes a different target, judged on the values before anything is rerolled.",
        "The pairs then resolve as Power attacks, from left to right. "
        "Ornery dice reroll once, at the end.",
        "Fire can help an Evil die only when it attacks alone.",
        "Evil dice count for initiative.",
    ),
    grants=lambda die: (EvilAttack,),
    bars_attacker=forbid_kind("Skill", "An Evil die cannot join a Skill attack."),
)
