from buttonmen.attacks.clash import Clash
from buttonmen.dice import Die
from buttonmen.skills.skill import Skill

VALUE = Skill(
    "v",
    "Value",
    "Scores by the number it shows instead of its size, and so does any die that it helps to "
    "capture.",
    notes=("A captured die is scored by what it showed when it was taken.",),
)


@VALUE.hook
def mark(clash: Clash) -> None:
    clash.pass_on(VALUE)


@VALUE.hook
def count_face(die: Die) -> int:
    return die.value
