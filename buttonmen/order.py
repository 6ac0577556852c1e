"""Every skill, and the order in which their rules act. Each table reads from top to bottom.

A new skill is a module in `skills`, its rows here, and its tests: see docs/library.md.
"""

from collections.abc import Mapping
from typing import Any

from buttonmen.attacks import clash
from buttonmen.attacks.kind import AttackKind
from buttonmen.attacks.power import POWER
from buttonmen.attacks.skill import GROUP_SKILL, LONE_SKILL
from buttonmen.rolling import Reroll
from buttonmen.skill_moves import Manoeuvre, Preparation, Reaction
from buttonmen.skills import (
    auxiliary,
    berserk,
    boom,
    chance,
    deception,
    doppelganger,
    evil,
    fire,
    focus,
    insult,
    jolt,
    konstant,
    mad,
    maximum,
    mighty,
    mood,
    morphing,
    null,
    ornery,
    plasma,
    poison,
    queer,
    radioactive,
    rage,
    reserve,
    rush,
    shadow,
    slow,
    speed,
    stealth,
    stinger,
    teleport,
    time_and_space,
    trip,
    turbo,
    value,
    warrior,
    weak,
)
from buttonmen.skills.skill import Skill

PLASMA = plasma.PLASMA  # written with braces, so no die carries its code

ALL_SKILLS: tuple[Skill, ...] = (
    auxiliary.AUXILIARY,
    berserk.BERSERK,
    boom.BOOM,
    chance.CHANCE,
    deception.DECEPTION,
    doppelganger.DOPPELGANGER,
    evil.EVIL,
    fire.FIRE,
    focus.FOCUS,
    insult.INSULT,
    jolt.JOLT,
    konstant.KONSTANT,
    mad.MAD,
    maximum.MAXIMUM,
    mighty.MIGHTY,
    mood.MOOD,
    morphing.MORPHING,
    null.NULL,
    ornery.ORNERY,
    PLASMA,
    poison.POISON,
    queer.QUEER,
    radioactive.RADIOACTIVE,
    rage.RAGE,
    reserve.RESERVE,
    rush.RUSH,
    shadow.SHADOW,
    slow.SLOW,
    speed.SPEED,
    stealth.STEALTH,
    stinger.STINGER,
    teleport.TELEPORT,
    time_and_space.TIME_AND_SPACE,
    trip.TRIP,
    turbo.TURBO,
    value.VALUE,
    warrior.WARRIOR,
    weak.WEAK,
)
SKILLS: Mapping[str, Skill] = {skill.code: skill for skill in ALL_SKILLS if skill is not PLASMA}

# What is settled before sizes are chosen.
PREPARATIONS: tuple[Preparation, ...] = (auxiliary.OFFER, reserve.CALL_UP)

# What a player without the initiative may do about it.
REACTIONS: tuple[Reaction[Any], ...] = (focus.REACTION, chance.REACTION)

# What a player may do with a turn instead of attacking.
MANOEUVRES: tuple[Manoeuvre[Any], ...] = (teleport.SWAP,)

# Every reroll, whatever caused it. The opening roll only asks `show_size`.
REROLL = Reroll(
    stay=(konstant.KONSTANT,),
    redraw=(mood.swing, mad.swing),  # with both, Mad has the last word
    step=(weak.shrink, mighty.grow),  # with both, a d9 goes to 8 and then to 10
    show_size=(maximum.MAXIMUM, warrior.WARRIOR),
)

# When several kinds fit the same dice and it makes no difference, the first is the one named.
ATTACKS: tuple[AttackKind, ...] = (
    POWER,
    shadow.ATTACK,
    LONE_SKILL,
    GROUP_SKILL,
    speed.ATTACK,
    berserk.ATTACK,
    rush.ATTACK,
    evil.ATTACK,
    trip.TripAttack(REROLL),
    boom.ATTACK,
)

# An attack. A row acts on the skills that a die has when the row is reached, so a skill that was
# lost above does not act and one gained above does. The exceptions are marked "as it began".
ATTACK: clash.Steps = (
    fire.help_attackers,
    jolt.spend,  # above Boom, which takes its attacker away from every row below
    boom.explode,
    turbo.resize_for_trip,
    trip.roll_off,
    time_and_space.reward_odd_roll,  # a Trip's roll counts, even if the die then decays
    rage.leave_replacement,  # before the target is marked Null or Value
    rage.calm,
    warrior.enter,
    berserk.halve,
    morphing.morph,  # undoes the halving
    doppelganger.copy,  # below the five rows that the copy's new skills must not set off
    radioactive.decay,  # as it began; splits whatever the attacker has become
    jolt.release,
    null.mark,  # as it began
    value.mark,  # as it began
    turbo.resize,  # a copy of a Turbo die takes a size too; the pieces of a decay do not
    clash.reroll_attackers,
    time_and_space.reward_odd_roll,
    rage.roll_replacement,
    clash.take_captives,
)

# Once in a turn, however many pairs of Evil dice went through the table above.
AFTER_ATTACK: clash.Steps = (ornery.fidget,)

# What a die may count as in a Skill attack, starting from its value.
SHARES = (
    stinger.hold_back,
    konstant.add_or_subtract,  # whatever it could otherwise count as
    warrior.count_in_full,
)

# What a die is worth, starting from its size.
WORTH = (deception.disguise, value.count_face)

# What it scores in half points, starting from its worth if kept and twice that if captured.
SCORE = (poison.penalise, null.zero, warrior.zero)
