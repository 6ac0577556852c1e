"""The Speed die skill."""

from buttonmen.attack_kinds.multi_target import MultiTargetAttack
from buttonmen.skill_definition import Skill


class SpeedAttack(MultiTargetAttack):
    name = "Speed"


ATTACK = SpeedAttack()

SPEED = Skill(
    "z",
    "Speed",
    "Can also capture any number of dice that add up to its own value.",
    grants=lambda die: (SpeedAttack,),
)
