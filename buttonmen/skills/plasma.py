"""The Plasma die skill."""

from buttonmen.skill_definition import Skill

# The braces are read with the recipe, and the pick is made with the sizes.
PLASMA = Skill(
    "{}",
    "Plasma",
    "Lists sets of skills in braces. You pick one set, in secret, whenever you may choose sizes.",
    notes=("Skills outside the braces always apply.",),
    rulings=(
        "Auxiliary, Reserve, Select and Sideboard cannot be in the braces, since they act before "
        "the pick is made. Nor can Gamer or Giant Sized, which are used up for the whole game.",
    ),
    also_called="Specialty",
)
