from msgspec.structs import replace

from buttonmen.attacks.clash import Clash
from buttonmen.attacks.power import POWER
from buttonmen.dice import DieRecipe
from buttonmen.skills.morphing import MORPHING
from buttonmen.skills.skill import Skill


def _fault(die: DieRecipe) -> str | None:
    return "a die cannot be both Doppelganger and Morphing." if MORPHING.on(die) else None


DOPPELGANGER = Skill(
    "D",
    "Doppelganger",
    "After a Power attack it becomes a copy of the die it captured, skills and all, and is rolled.",
    notes=(
        "It loses all its own skills, though its Jolt, Null, Value and Radioactive still act.",
        "The copy's skills act on its first roll. A copy of a Turbo die needs a size at once.",
    ),
    fault=_fault,
)


@DOPPELGANGER.hook
def copy(clash: Clash) -> None:
    if clash.kind.name == POWER.name:
        for attacker in clash.attackers_with(DOPPELGANGER):
            likeness = replace(clash.targets[0].die, swapped=attacker.die.swapped)
            clash.own.remake(attacker, likeness, DOPPELGANGER)
