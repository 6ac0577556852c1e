"""The Treasure die skill."""

from buttonmen.skill_definition import Skill

TREASURE = Skill(
    "X",
    "Treasure",
    "Cannot be attacked while any of your other dice can. If you keep it, it scores its full size.",
    rulings=(
        "Only an attack that the player would be obliged to make protects it. One that needs a "
        "Warrior does not, and nor does one on another player's dice.",
        "Treasure dice do not protect each other. An attack on several dice is barred if one of "
        "them is protected.",
        "It is no protection against a tag or a Teleport, which are not attacks.",
        "With Poison, it costs no more than any Poison die.",
    ),
    attacked_last="A Treasure die cannot be attacked while you can attack another die.",
)


@TREASURE.hook
def score_in_full(halves: int, captured: bool) -> int:
    return halves if captured or halves < 0 else halves * 2
