"""The Berserk die skill."""

from buttonmen.attack_kinds.multi_target import MultiTargetAttack
from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill, forbid_kind


class BerserkAttack(MultiTargetAttack):
    name = "Berserk"


ATTACK = BerserkAttack()

BERSERK = Skill(
    "B",
    "Berserk",
    "Can capture any number of dice that add up to its own value. Doing so halves its size, "
    "rounding up, and costs it Berserk. It never joins a Skill attack.",
    notes=(
        "Any other kind of attack costs it nothing.",
        "It is halved before Mighty, Weak, Mood, Mad, Morphing or Turbo resize it.",
    ),
    grants=lambda die: (BerserkAttack,),
    bars_attacker=forbid_kind("Skill", "A Berserk die cannot join a Skill attack."),
)


@BERSERK.hook
def halve(state: AttackState) -> None:
    """After a Berserk attack, halve the attacker and remove its skill."""
    if state.kind is ATTACK and state.attackers:
        (attacker,) = state.attackers
        state.own.change(attacker, attacker.die.losing(BERSERK.code), BERSERK)
        if not attacker.die.wild:
            state.own.remake(attacker, max(attacker.die.split(), key=lambda die: die.size), BERSERK)
