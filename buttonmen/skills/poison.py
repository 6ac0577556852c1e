"""The Poison die skill."""

from buttonmen.skill_definition import Skill

POISON = Skill(
    "p",
    "Poison",
    "Costs points instead of earning them: its full size if you keep it, "
    "and half its size for whoever captures it.",
    notes=("With Value, it costs by the number it shows. With Null, it costs nothing.",),
)


@POISON.hook
def penalise(halves: int, captured: bool) -> int:
    """Turn a score in half points into Poison's penalty."""
    return -halves // 2 if captured else -halves * 2
