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
def decay(clash: AttackState) -> None:
    if len(clash.attackers) != 1 or len(clash.targets) != 1 or not clash.has_room_to_split:
        return
    (attacker,), (target,) = clash.attackers, clash.targets
    if not clash.began_with(RADIOACTIVE) and not RADIOACTIVE.on(target.die):
        return
    decayed = attacker.die.losing(LOST_IN_DECAY)
    if decayed.wild:
        clash.own.change(attacker, decayed, RADIOACTIVE)
    else:
        clash.attackers.append(clash.own.split(attacker, decayed.split(), RADIOACTIVE))
    if not clash.captures:
        clash.theirs.change(target, target.die.losing(RADIOACTIVE.code), RADIOACTIVE)
