from buttonmen.attacks.sweep import Sweep
from buttonmen.skills.skill import Skill


class SpeedAttack(Sweep):
    name = "Speed"


ATTACK = SpeedAttack()

SPEED = Skill(
    "z",
    "Speed",
    "Can also capture any number of dice that add up to its own value.",
    grants=lambda die: (SpeedAttack,),
)
