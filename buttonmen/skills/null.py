from buttonmen.attacks.clash import Clash
from buttonmen.skills.skill import Skill

NULL = Skill(
    "n",
    "Null",
    "Scores nothing for anyone, and nor does any die that it helps to capture.",
    notes=("It overrides Poison and Value, so it is the safe way to take a Poison die.",),
)


@NULL.hook
def mark(clash: Clash) -> None:
    clash.pass_on(NULL)


@NULL.hook
def zero(halves: int, captured: bool) -> int:
    return 0
