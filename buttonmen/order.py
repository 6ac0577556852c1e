"""Every skill, and the order in which their rules act. Each table reads from top to bottom.

A new skill is a module in `skills`, its rows here, and its tests: see CONTRIBUTING.md.
"""

from collections.abc import Mapping
from typing import Any

from buttonmen import attack_state
from buttonmen.attack_kinds.base import AttackKind
from buttonmen.attack_kinds.power import POWER
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL, LONE_SKILL
from buttonmen.counted_values import ValueRules
from buttonmen.icons import (
    combat,
    control,
    dark_crystal,
    exchange,
    guard,
    silver_millennium,
    tm,
)
from buttonmen.move_interfaces import InitiativeReaction, Manoeuvre, Preparation
from buttonmen.questions import Asker
from buttonmen.rolling import RerollRules
from buttonmen.skill_definition import Skill
from buttonmen.skills import (
    aggressive,
    armor,
    assassin,
    auxiliary,
    berserk,
    boom,
    chance,
    chaotic,
    cross,
    deception,
    defensive,
    dodge,
    doppelganger,
    evil,
    fire,
    focus,
    gamer,
    giant_sized,
    hoskins,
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
    pai_gow,
    plasma,
    poison,
    queer,
    radioactive,
    rage,
    rebound,
    reserve,
    rush,
    select,
    shadow,
    sideboard,
    sleep,
    slow,
    speed,
    stealth,
    stinger,
    teleport,
    thief,
    time_and_space,
    treasure,
    trip,
    turbo,
    value,
    warrior,
    weak,
)
from buttonmen.specials import (
    cheese_weasel,
    craps,
    crypto,
    fightball,
    nightmare,
    portia,
    socrates,
    special_of,
)

PLASMA = plasma.PLASMA  # written with braces, so no die carries its code

ALL_SKILLS: tuple[Skill, ...] = (
    aggressive.AGGRESSIVE,
    armor.ARMOR,
    assassin.ASSASSIN,
    auxiliary.AUXILIARY,
    berserk.BERSERK,
    boom.BOOM,
    chance.CHANCE,
    chaotic.CHAOTIC,
    cross.CROSS,
    deception.DECEPTION,
    defensive.DEFENSIVE,
    dodge.DODGE,
    doppelganger.DOPPELGANGER,
    evil.EVIL,
    fire.FIRE,
    focus.FOCUS,
    gamer.GAMER,
    giant_sized.GIANT_SIZED,
    hoskins.HOSKINS,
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
    pai_gow.PAI_GOW,
    PLASMA,
    poison.POISON,
    queer.QUEER,
    radioactive.RADIOACTIVE,
    rage.RAGE,
    rebound.REBOUND,
    reserve.RESERVE,
    rush.RUSH,
    select.SELECT,
    shadow.SHADOW,
    sideboard.SIDEBOARD,
    sleep.SLEEP,
    slow.SLOW,
    speed.SPEED,
    stealth.STEALTH,
    stinger.STINGER,
    teleport.TELEPORT,
    thief.THIEF,
    time_and_space.TIME_AND_SPACE,
    treasure.TREASURE,
    trip.TRIP,
    turbo.TURBO,
    value.VALUE,
    warrior.WARRIOR,
    weak.WEAK,
)
SKILLS: Mapping[str, Skill] = {skill.code: skill for skill in ALL_SKILLS if skill is not PLASMA}

# Who asks the loser of a round a question that can take the place of a Reserve die.
BEFORE_RESERVE: tuple[Asker, ...] = (dark_crystal.REMOVAL, silver_millennium.TWO_RESERVES)

# What is settled before sizes are chosen.
PREPARATIONS: tuple[Preparation, ...] = (
    auxiliary.AuxiliaryOffer(lambda button, die: special_of(button).refuses_die(die)),
    reserve.ReserveChoice(BEFORE_RESERVE),
)

# Who asks the loser of a round a question, after the preparations above.
AFTER_LOSS: tuple[Asker, ...] = (sideboard.SWAP, nightmare.SetSizes(special_of), exchange.MORPHING)

# Who asks any player a question between two rounds, once the losers have answered those.
BETWEEN_ROUNDS: tuple[Asker, ...] = (exchange.ALTERING,)

_GUARDS = tuple(guard.Guard(icon, waits_for=portia.REMOVAL) for icon in (guard.JURAI, guard.TMDF))

# Who asks a player a question in every round, before anyone chooses sizes.
BEFORE_SIZES: tuple[Asker, ...] = (crypto.NAME_TRICK,)

# Who asks a player a question whenever they may choose sizes, just before they do.
WITH_SIZES: tuple[Asker, ...] = (select.SELECTION, fightball.SELECTION)

# Who asks a player a question in every round, once all sizes are shown.
BEFORE_ROLL: tuple[Asker, ...] = (portia.REMOVAL, *_GUARDS)

# Who asks about an opening roll that is made in secret, before the others.
EARLY_ROLL: tuple[Asker, ...] = (craps.SET_OPENING_SEVEN,)

# Who asks a player a question after anybody's move, or a Trip's roll, if the round goes on.
AFTER_ANY_ROLL: tuple[Asker, ...] = (craps.SET_SEVEN,)

# Who asks a player a question after the opening roll, before the initiative is given.
AFTER_OPENING_ROLL = (*AFTER_ANY_ROLL, crypto.HALVE_DIE, crypto.GIVE_DIE_TRIP)

# What a player without the initiative may do about it.
REACTIONS: tuple[InitiativeReaction[Any], ...] = (focus.REACTION, chance.REACTION)

# What a player may do with a turn instead of attacking.
MANOEUVRES: tuple[Manoeuvre[Any], ...] = (teleport.SWAP,)

# Every reroll, whatever caused it. The opening roll only asks `show_size` and `after`.
REROLL = RerollRules(
    stay=(konstant.KONSTANT,),
    redraw=(mood.draw_size, mad.draw_size),  # with both, Mad has the last word
    step=(weak.shrink, mighty.grow),  # with both, a d9 goes to 8 and then to 10
    show_size=(maximum.MAXIMUM, warrior.WARRIOR),
    after=(chaotic.draw_skill,),
)

# What a die counts as in an attack, starting from its face.
VALUES = ValueRules(
    own=(aggressive.favour_attack, defensive.favour_defence),
    beside=(armor.protect,),
    against=(assassin.halve_target,),  # `AttackFinder` searches for one such skill, not for a mix
)

# Who offers a question that a player may answer on their turn, before they move, or ignore.
ON_TURN: tuple[Asker, ...] = (
    gamer.FreeReroll(REROLL),
    giant_sized.BONUS_OFFER,
    cheese_weasel.MatchingReroll(REROLL),
    *_GUARDS,
)

# Who asks a player a question at the end of their turn, unless it has ended the round.
AFTER_TURN: tuple[Asker, ...] = (giant_sized.BONUS_OFFER, tm.OFFER)

ASKERS: Mapping[str, Asker] = {
    each.name: each
    for each in (
        *BEFORE_RESERVE,
        *AFTER_LOSS,
        *BETWEEN_ROUNDS,
        *BEFORE_SIZES,
        *WITH_SIZES,
        *BEFORE_ROLL,
        *EARLY_ROLL,
        *AFTER_OPENING_ROLL,
        *ON_TURN,
        *AFTER_TURN,
    )
}

TRIP_ATTACK = trip.TripAttack(REROLL, VALUES)

# When several kinds fit the same dice and it makes no difference, the first is the one named.
ATTACKS: tuple[AttackKind, ...] = (
    POWER,
    shadow.ATTACK,
    LONE_SKILL,
    GROUP_SKILL,
    cross.ATTACK,
    speed.ATTACK,
    berserk.ATTACK,
    rush.ATTACK,
    socrates.ATTACK,
    combat.ATTACK,
    control.ATTACK,
    hoskins.ATTACK,
    evil.ATTACK,
    pai_gow.ATTACK,
    thief.ATTACK,
    TRIP_ATTACK,
    boom.ATTACK,
    sleep.ATTACK,
)

# An attack. A row acts on the skills that a die has when the row is reached, so a skill that was
# lost above does not act and one gained above does. The exceptions are marked "as it began".
ATTACK: attack_state.Steps = (
    fire.help_attackers,
    thief.steal,  # takes its dice away from every row below
    jolt.use_on_attack,  # above Boom and Sleep, which do so too
    boom.explode,
    sleep.put_to_sleep,
    turbo.resize_for_trip,
    trip.roll_off,  # may pause the attack for a question
    trip.compare,
    time_and_space.reward_odd_roll,  # a Trip's roll counts, even if the die then decays
    dodge.roll_to_escape,  # the last row that decides what is captured
    rage.leave_replacement,  # before the target is marked Null or Value
    rebound.strike_back,  # the attacker that it takes is spared the rows below
    hoskins.give_away,  # likewise
    rage.lose_on_attack,
    warrior.enter_play,
    berserk.halve,
    morphing.morph,  # undoes the halving
    doppelganger.copy,  # below the five rows that the copy's new skills must not set off
    radioactive.decay,  # as it began; splits whatever the attacker has become
    jolt.reward_captor,
    null.mark_captured,  # as it began
    value.mark_captured,  # as it began
    assassin.mark_captured,  # as it began
    turbo.resize,  # a copy of a Turbo die takes a size too; the pieces of a decay do not
    attack_state.reroll_attackers,
    time_and_space.reward_odd_roll,
    rage.roll_replacement,
    attack_state.capture_targets,
    crypto.nullify_first_loss,
)

# Once in a turn, however many pairs of dice went through the table above.
AFTER_ATTACK: attack_state.Steps = (ornery.reroll_non_attackers,)

# What a die may count as in a Skill attack, starting from its value as an attacker.
ADDENDS = (
    stinger.count_as_any_lower,
    konstant.add_or_subtract,  # whatever it could otherwise count as
    warrior.count_in_full,
)

# What a die is worth, starting from its size.
WORTH = (deception.named_worth, value.face_worth)

# What it scores in half points, starting from its worth if kept and twice that if captured.
SCORE = (
    poison.penalise,
    treasure.score_in_full,
    dodge.double_if_captured,
    null.score_zero,
    warrior.score_zero,
)
