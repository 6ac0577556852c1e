"""The Morphing die skill."""

from msgspec.structs import replace

from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill

MORPHING = Skill(
    "m",
    "Morphing",
    "After capturing a single die it takes that die's size and shape, keeps its own skills, "
    "and is rolled.",
    notes=(
        "Every Morphing die in a Skill attack morphs.",
        "Mood and Mad do not act on that roll. Mighty and Weak do, except after a Trip.",
        "After a successful Trip it is rolled a second time.",
    ),
)


@MORPHING.hook
def morph(state: AttackState) -> None:
    """Give each Morphing attacker the shape of the one die captured."""
    if len(state.targets) != 1 or not state.captives:
        return
    model = state.captives[0].die
    for attacker in state.attackers_with(MORPHING):
        morphed = replace(
            attacker.die,
            sides=model.sides,
            letters=model.letters,
            options=model.options,
            wild=model.wild,
        )
        if not (attacker.die.wild and model.wild):
            state.own.remake(attacker, morphed, MORPHING)
        attacker.size_settled = True
