"""The Stealth die skill."""

from buttonmen.attack_kinds.base import AttackKind
from buttonmen.attack_kinds.skill_attack import is_group_skill
from buttonmen.dice import Die
from buttonmen.skill_definition import Skill
from buttonmen.skills import boom


def _why_cannot_attack(die: Die, kind: AttackKind) -> str | None:
    if is_group_skill(kind):
        return None
    return "A Stealth die attacks only in a Skill attack of two or more dice."


def _why_cannot_be_attacked(die: Die, kind: AttackKind) -> str | None:
    if is_group_skill(kind) or kind is boom.ATTACK:
        return None
    return "A Stealth die can be taken only by a Skill attack of two or more dice."


STEALTH = Skill(
    "d",
    "Stealth",
    "Attacks only in Skill attacks of two or more dice, and can be captured only by those.",
    notes=("A Boom can reroll it.", "A Fire die that helps does not count as a second attacker."),
    bars_attacker=_why_cannot_attack,
    bars_target=_why_cannot_be_attacked,
)
