"""The Armor die skill."""

from buttonmen.dice import Die, Row
from buttonmen.skill_definition import Skill
from buttonmen.skills.warrior import WARRIOR

ARMOR = Skill(
    "A",
    "Armor",
    "Protects your dice that have no Armor: as a target, each counts as its own value plus this "
    "die's. It attacks as usual.",
    rulings=(
        "Several Armor dice add up, and do not protect each other.",
        "In an attack on several dice, every target gets the whole amount.",
        "It is no protection against a Trip, and it changes no score.",
        "It lends the number on its face. A Warrior lends nothing until it is in play.",
    ),
)


@ARMOR.hook
def protect(target: Die, row: Row) -> int:
    """Return what the row's Armor dice add to the target."""
    if ARMOR.on(target):
        return 0
    return sum(die.value for die in row if ARMOR.on(die) and not WARRIOR.on(die))
