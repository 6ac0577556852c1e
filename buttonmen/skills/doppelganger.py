from msgspec.structs import replace

from buttonmen.attack_kinds.power import POWER
from buttonmen.attack_state import AttackState
from buttonmen.dice import DieRecipe
from buttonmen.skill_definition import Skill
from buttonmen.skills.morphing import MORPHING


def _recipe_error(die: DieRecipe) -> str | None:
    return "a die cannot be both Doppelganger and Morphing." if MORPHING.on(die) else None


DOPPELGANGER = Skill(
    "D",
    "Doppelganger",
    "After a Power attack it becomes a copy of the die it captured, skills and all, and is rolled.",
    notes=(
        "It loses all its own skills, though its Jolt, Null, Value and Radioactive still act.",
        "The copy's skills act on its first roll. A copy of a Turbo die needs a size at once.",
    ),
    fault=_recipe_error,
)


@DOPPELGANGER.hook
def copy(clash: AttackState) -> None:
    if clash.kind.name == POWER.name:
        for attacker in clash.attackers_with(DOPPELGANGER):
            likeness = replace(clash.targets[0].die, swapped=attacker.die.swapped)
            clash.own.remake(attacker, likeness, DOPPELGANGER)
