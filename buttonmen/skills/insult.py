from buttonmen.skills.skill import Skill, bar

INSULT = Skill(
    "I",
    "Insult",
    "Cannot be captured by a Skill attack, even by one die.",
    notes=("A die with both Insult and Stealth cannot be captured at all.",),
    bars_target=bar("Skill", "An Insult die cannot be taken by a Skill attack."),
)
