"""The themes of puzzles. Each names a reason why the best move wins."""

from collections.abc import Mapping
from typing import NamedTuple

from buttonmen import order


class Theme(NamedTuple):
    key: str
    name: str
    description: str


# The skills that can act in a puzzle. Each is a theme, whose key is its name in lower case.
ACTING_SKILLS = tuple(
    skill
    for skill in order.ALL_SKILLS
    if skill.name
    in {
        *("Berserk", "Deception", "Insult", "Konstant", "Maximum", "Mighty", "Mood", "Morphing"),
        *("Null", "Poison", "Queer", "Rush", "Shadow", "Speed", "Stealth", "Stinger", "Value"),
        *("Warrior", "Weak"),
    }
)

# These do nothing once the first turn has been taken.
IDLE_SKILLS = tuple(
    skill
    for skill in order.ALL_SKILLS
    if skill.name in {"Auxiliary", "Chance", "Focus", "Reserve", "Select", "Sideboard", "Slow"}
)

PROTECT = Theme("protect", "Protect a die", "Keep the die that matters out of reach.")
REROLL = Theme("reroll", "Reroll to safety", "Attack with a die in danger, so that it rerolls.")
THREAT = Theme("threat", "Remove the threat", "Capture the die that is about to do the damage.")
SCORE = Theme("score", "Play to the score", "At another score, another move would be right.")
PASSING = Theme("passing", "Passing", "Make your opponent pass, or pass by choice.")
NEXT_ATTACK = Theme("next-attack", "Set up an attack", "Make sure of your next capture.")

THEMES: Mapping[str, Theme] = {
    theme.key: theme
    for theme in (
        *(PROTECT, REROLL, THREAT, SCORE, PASSING, NEXT_ATTACK),
        *(
            Theme(skill.name.lower(), skill.name, f"The answer depends on {skill.name}.")
            for skill in ACTING_SKILLS
        ),
    )
}
POISON, NULL = THEMES["poison"], THEMES["null"]
