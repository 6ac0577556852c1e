from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill
from buttonmen.skills.warrior import WARRIOR

ORNERY = Skill(
    "o",
    "Ornery",
    "Rerolls after every attack you make, even one that it had no part in.",
    notes=(
        "It does not reroll after a pass, or on your opponent's turn.",
        "Each reroll resizes a Mighty, Weak, Mood or Mad die.",
    ),
)


@ORNERY.hook
def reroll_non_attackers(clash: AttackState) -> None:
    for fighter in clash.own.fighters:
        if ORNERY.on(fighter.die) and not fighter.attacked and not WARRIOR.on(fighter.die):
            clash.own.reroll(fighter, ORNERY)
