"""The Aggressive die skill."""

from buttonmen.skill_definition import Skill

AGGRESSIVE = Skill(
    "-",
    "Aggressive",
    "Counts as 1 more than it shows when it attacks, and 1 less when it is attacked.",
    notes=("It can count as more than its size, or as 0.",),
    rulings=(
        "This holds in every attack, a Trip included, and nowhere else. Initiative, scores, tags, "
        "Queer and room for Fire help go by its face.",
    ),
)


@AGGRESSIVE.hook
def favour_attack(is_attacking: bool) -> int:
    return 1 if is_attacking else -1
