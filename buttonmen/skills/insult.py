"""The Insult die skill."""

from buttonmen.skill_definition import Skill, forbid_kind

INSULT = Skill(
    "I",
    "Insult",
    "Cannot be captured by a Skill attack, even by one die.",
    notes=("A die with both Insult and Stealth cannot be captured at all.",),
    bars_target=forbid_kind("Skill", "An Insult die cannot be taken by a Skill attack."),
)
