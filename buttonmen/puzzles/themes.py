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

PROTECT = Theme("protect", "Protect a die", "Keep the die that matters from being captured.")
REROLL = Theme("reroll", "Reroll to safety", "Attack with a die in danger, so that it rerolls.")
THREAT = Theme("threat", "Remove the threat", "Capture the die that is about to do the damage.")
SCORE = Theme("score", "Play to the score", "At another score, another move would be right.")
PASSING = Theme("passing", "Passing", "Make your opponent pass, or get to pass yourself.")
NEXT_ATTACK = Theme("next-attack", "Set up an attack", "Make sure of your next capture.")

THEMES: Mapping[str, Theme] = {
    theme.key: theme
    for theme in (
        *(PROTECT, REROLL, THREAT, SCORE, PASSING, NEXT_ATTACK),
        *(
            Theme(skill.name.lower(), skill.name, f"Without {skill.name}, the answer would change.")
            for skill in ACTING_SKILLS
        ),
    )
}
