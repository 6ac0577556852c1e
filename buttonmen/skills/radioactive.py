"""The Radioactive die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill
from buttonmen.skills.jolt import JOLT
from buttonmen.skills.mad import MAD
from buttonmen.skills.mood import MOOD
from buttonmen.skills.time_and_space import TIME_AND_SPACE
from buttonmen.skills.turbo import TURBO

RADIOACTIVE = Skill(
    "%",
    "Radioactive",
    "When one die attacks one die and either is Radioactive, the attacker splits into two "
    "dice of half its size.",
    notes=(
        "The pieces lose Radioactive, Turbo, Mood, Mad, Jolt and Time and Space.",
        "A failed Trip splits the attacker too, and the target then loses Radioactive. "
        "A Boom splits nothing.",
        "An attacker is halved, morphed or copied before it splits.",
    ),
)

LOST_IN_DECAY = "".join(
    skill.code for skill in (RADIOACTIVE, TURBO, MOOD, MAD, JOLT, TIME_AND_SPACE)
)


@RADIOACTIVE.hook
def decay(state: AttackState) -> None:
    """Split the attacker in two, if one die attacks one and either is Radioactive."""
    is_one_on_one = len(state.began) == len(state.attackers) == len(state.targets) == 1
    if not is_one_on_one or state.kind.borrows or not state.has_room_to_split:
        return
    (attacker,), (target,) = state.attackers, state.targets
    if not state.began_with(RADIOACTIVE) and not RADIOACTIVE.on(target.die):
        return
    decayed = attacker.die.losing(LOST_IN_DECAY)
    if decayed.wild:
        state.own.change(attacker, decayed, RADIOACTIVE)
    else:
        state.attackers.append(state.own.split(attacker, decayed.split(), RADIOACTIVE))
    if not state.captives:
        state.theirs.change(target, target.die.losing(RADIOACTIVE.code), RADIOACTIVE)
