"""The Turbo die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.dice import DieRecipe
from buttonmen.skill_definition import Skill
from buttonmen.skills.berserk import BERSERK
from buttonmen.skills.doppelganger import DOPPELGANGER
from buttonmen.skills.konstant import KONSTANT
from buttonmen.skills.mad import MAD
from buttonmen.skills.maximum import MAXIMUM
from buttonmen.skills.mighty import MIGHTY
from buttonmen.skills.mood import MOOD
from buttonmen.skills.morphing import MORPHING
from buttonmen.skills.weak import WEAK


def _recipe_error(die: DieRecipe) -> str | None:
    for other in (MAXIMUM, MORPHING, DOPPELGANGER, MOOD, MAD, KONSTANT):
        if other.on(die):
            return f"a die cannot be both Turbo and {other.name}."
    for other in (MIGHTY, WEAK, BERSERK):
        if other.on(die) and not die.sizes and not die.wild:
            return f"only a swing or option die can be both Turbo and {other.name}."
    return None


TURBO = Skill(
    "!",
    "Turbo",
    "Each time it attacks, you name its next size: any in its swing range, or either option.",
    notes=(
        "The size is named before the roll, and lasts for this round and this die only.",
        "In a Trip it takes the size before the trip roll.",
        "A die that Booms or splits takes no size, unless it splits after a Trip.",
    ),
    needs_size=True,
    recipe_error=_recipe_error,
)


@TURBO.hook
def resize_for_trip(state: AttackState) -> None:
    """Give a Turbo attacker its named size before a Trip's roll."""
    if state.kind.name == "Trip":
        _take_named_sizes(state)


@TURBO.hook
def resize(state: AttackState) -> None:
    """Give Turbo attackers their named sizes before their reroll."""
    if not state.rolled_already:
        _take_named_sizes(state)


def _take_named_sizes(state: AttackState) -> None:
    """Resize each Turbo attacker to the size that the player named."""
    for attacker in state.attackers_with(TURBO):
        if attacker.die.sizes:
            state.own.change(attacker, attacker.die.resized(state.name_size(attacker)), TURBO)
