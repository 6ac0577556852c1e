from buttonmen.attacks.kind import AttackKind, OneOnOne
from buttonmen.attacks.power import POWER
from buttonmen.dice import Die
from buttonmen.skills.skill import Skill


class ShadowAttack(OneOnOne):
    name = "Shadow"

    def reaches(self, attacker: Die, target: Die) -> bool:
        return attacker.value <= target.value <= attacker.size

    def shortfall(self, attacker: Die, target: Die) -> str:
        return (
            f"That Shadow die takes dice showing {attacker.value} to {attacker.size}, "
            f"but the target shows {target.value}."
        )


ATTACK = ShadowAttack()


def _no_power(die: Die, kind: AttackKind) -> str | None:
    return "A Shadow die cannot make Power attacks." if kind is POWER else None


SHADOW = Skill(
    "s",
    "Shadow",
    "Attacks upward. Instead of Power attacks, it captures one die showing anything "
    "from its own value up to its own size.",
    grants=lambda die: (ATTACK,),
    bars_attacker=_no_power,
)
