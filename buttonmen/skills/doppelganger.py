"""The Doppelganger die skill."""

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
    recipe_error=_recipe_error,
)


@DOPPELGANGER.hook
def copy(state: AttackState) -> None:
    """After a Power attack, turn the attacker into a copy of its target."""
    if state.kind.counts_as == POWER.name and state.captives:
        for attacker in state.attackers_with(DOPPELGANGER):
            likeness = replace(state.targets[0].die, swapped=attacker.die.swapped)
            state.own.remake(attacker, likeness, DOPPELGANGER)
