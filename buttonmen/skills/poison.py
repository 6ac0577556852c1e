from buttonmen.dice import Die
from buttonmen.skills.skill import Skill

POISON = Skill(
    "p",
    "Poison",
    "Costs points instead of earning them: its full size if you keep it, "
    "and half its size for whoever captures it.",
)


@POISON.hook
def penalise(die: Die, halves: int, captured: bool) -> int:
    return -halves // 2 if captured else -halves * 2
