"""The Queer die skill."""

from buttonmen.attack_kinds.base import AttackKind
from buttonmen.attack_kinds.power import POWER
from buttonmen.dice import Die
from buttonmen.skill_definition import Skill
from buttonmen.skills import shadow


def _why_cannot_attack(die: Die, kind: AttackKind) -> str | None:
    if kind.counts_as == POWER.name and die.value % 2:
        return "A Queer die showing an odd number makes Shadow attacks, not Power attacks."
    return None


QUEER = Skill(
    "q",
    "Queer",
    "Showing an even number, it makes Power attacks. "
    "Showing an odd one, it makes Shadow attacks instead.",
    notes=("Skill attacks are not affected.", "Odd or even is judged before any Fire help."),
    grants=lambda die: (shadow.ShadowAttack,) if die.value % 2 else (),
    bars_attacker=_why_cannot_attack,
)
