"""The Defensive die skill."""

from buttonmen.skill_definition import Skill

DEFENSIVE = Skill(
    "|",
    "Defensive",
    "Counts as 1 more than it shows when it is attacked, and 1 less when it attacks.",
    notes=(
        "It can count as more than its size, or as 0.",
        "On one die, Aggressive and Defensive cancel out.",
    ),
    rulings=("As with Aggressive, this holds in every attack, a Trip included, and nowhere else.",),
)


@DEFENSIVE.hook
def favour_defence(is_attacking: bool) -> int:
    return -1 if is_attacking else 1
