"""The Konstant die skill."""

from collections.abc import Sequence

from buttonmen.attack_kinds.base import AttackKind
from buttonmen.attack_kinds.power import POWER
from buttonmen.attack_kinds.skill_attack import LONE_SKILL
from buttonmen.dice import Die
from buttonmen.skill_definition import Skill


def _why_cannot_attack(die: Die, kind: AttackKind) -> str | None:
    if kind.counts_as == POWER.name:
        return "A Konstant die cannot make Power attacks."
    return "A Konstant die cannot make a Skill attack alone." if kind is LONE_SKILL else None


KONSTANT = Skill(
    "k",
    "Konstant",
    "Keeps its opening roll for the whole round. "
    "In a Skill attack it can add or subtract its value. "
    "It cannot make Power attacks, or Skill attacks alone.",
    notes=(
        "Mighty, Weak, Mood, Mad, Ornery and Time and Space do nothing to it.",
        "If it is halved, split, morphed or copied, it is rolled once and then keeps that value.",
        "Focus and Fire can still turn it down.",
    ),
    bars_attacker=_why_cannot_attack,
)


@KONSTANT.hook
def add_or_subtract(die: Die, addends: Sequence[int]) -> Sequence[int]:
    """Return what the die may count as in a Skill attack: each addend, plus or minus."""
    return sorted({*addends, *(-share for share in addends)})
