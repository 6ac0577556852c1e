"""The Chaotic die skill."""

from msgspec.structs import replace

from buttonmen.dice import Die
from buttonmen.english import listed
from buttonmen.randomness import Chance, DrawReason
from buttonmen.skill_definition import Skill
from buttonmen.skills import (
    berserk,
    insult,
    mighty,
    null,
    poison,
    queer,
    shadow,
    speed,
    stealth,
    stinger,
    trip,
    value,
    weak,
)

# Stored games hold a draw as an index into this, so it must not change.
DRAWN_FROM = (
    berserk.BERSERK,
    insult.INSULT,
    mighty.MIGHTY,
    null.NULL,
    poison.POISON,
    queer.QUEER,
    shadow.SHADOW,
    speed.SPEED,
    stealth.STEALTH,
    stinger.STINGER,
    trip.TRIP,
    value.VALUE,
    weak.WEAK,
)

CHAOTIC = Skill(
    "@",
    "Chaotic",
    "Every roll gives it a random skill, in place of the one that its last roll gave it.",
    notes=("A Konstant die is not rerolled, so it keeps the skill from its opening roll.",),
    rulings=(
        f"It draws from {listed(skill.name for skill in DRAWN_FROM)}, leaving out any that it has "
        "anyway. It can draw the same skill twice running.",
        "The opening roll draws one too, before the initiative is decided.",
        "The new skill comes after the roll. So Mighty or Weak resizes it on the roll that takes "
        "that skill away, and not on the one that brings it.",
    ),
)


@CHAOTIC.hook
def draw_skill(die: Die, chance: Chance) -> Die:
    """Return the die with a random skill in place of the one that it last drew."""
    own = die.losing(die.drawn_skill)
    codes = [skill.code for skill in DRAWN_FROM if not skill.on(own)]
    if not codes:
        return die
    code = codes[chance.pick(range(len(codes)), DrawReason.SKILL)]
    kept = die if code == die.drawn_skill else own
    return replace(kept.gaining(code), drawn_skill=code)
