"""The Warrior die skill."""

from collections.abc import Sequence

from buttonmen.attack_kinds.base import AttackKind
from buttonmen.attack_kinds.skill_attack import is_group_skill
from buttonmen.attack_state import AttackState
from buttonmen.dice import Die
from buttonmen.skill_definition import Skill


def _why_cannot_attack(die: Die, kind: AttackKind) -> str | None:
    if is_group_skill(kind):
        return None
    return "A Warrior comes into play only in a Skill attack with at least one other die."


WARRIOR = Skill(
    "`",
    "Warrior",
    "Waits outside the fight, showing its size, safe from attack and scoring nothing. "
    "It comes in by joining a Skill attack with another die, and then loses Warrior.",
    notes=(
        "Only one Warrior can join an attack, and it counts at its full value.",
        "You may pass rather than bring one in.",
        "Until then it is ignored for initiative, and its Focus, Chance, Fire and Ornery do "
        "nothing.",
    ),
    counts_for_initiative=False,
    optional=True,
    bars_attacker=_why_cannot_attack,
    bars_target=lambda die, kind: "A Warrior cannot be attacked until it is in play.",
)


@WARRIOR.hook
def enter_play(state: AttackState) -> None:
    """Remove Warrior from the attackers, which brings them into play."""
    for attacker in state.attackers_with(WARRIOR):
        state.own.change(attacker, attacker.die.losing(WARRIOR.code), WARRIOR)


@WARRIOR.hook
def count_in_full(die: Die, addends: Sequence[int]) -> Sequence[int]:
    """Return only the die's full value, whatever its other skills would let it count as."""
    return (die.value,)


@WARRIOR.hook
def score_zero(halves: int, captured: bool) -> int:
    return 0
