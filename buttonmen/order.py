"""Every skill, and the order in which their rules act. Each table reads from top to bottom.

A new skill is a module in `skills`, its rows here, and its tests.
"""

from collections.abc import Mapping
from typing import Any

from buttonmen.attacks.kind import AttackKind
from buttonmen.attacks.power import POWER
from buttonmen.attacks.skill import GROUP_SKILL, LONE_SKILL
from buttonmen.reactions import Reaction
from buttonmen.skills import focus, poison, shadow, stinger
from buttonmen.skills.skill import Skill

SKILLS: Mapping[str, Skill] = {
    skill.code: skill for skill in (focus.FOCUS, poison.POISON, shadow.SHADOW, stinger.STINGER)
}

# When several kinds fit the same dice and it makes no difference, the first is the one named.
ATTACKS: tuple[AttackKind, ...] = (POWER, shadow.ATTACK, LONE_SKILL, GROUP_SKILL)

# What a player without the initiative may do about it.
REACTIONS: tuple[Reaction[Any], ...] = (focus.REACTION,)

# What a die may count as in a Skill attack, starting from its value.
SHARES = (stinger.hold_back,)

# What a die scores in half points, starting from its size if kept and twice that if captured.
SCORE = (poison.penalise,)
