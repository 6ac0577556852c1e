"""The Assassin die skill."""

from msgspec.structs import replace

from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill

ASSASSIN = Skill(
    "a",
    "Assassin",
    "When it attacks, the target counts as half its value, and scores half if captured. "
    "Both are rounded up.",
    rulings=(
        "You cannot turn it off. It acts in every attack that it joins, a Trip included.",
        "Several Assassins in one attack halve the target only once.",
        "Armor, Aggressive and Defensive are counted first, and the total is halved.",
        "It halves what the captured die is worth, so a Poison die costs its captor less.",
    ),
)


@ASSASSIN.hook
def halve_target(value: int) -> int:
    return (value + 1) // 2


@ASSASSIN.hook
def mark_captured(state: AttackState) -> None:
    """Halve the worth of the captured dice, if an attacker began as an Assassin."""
    if state.terms.scored and state.began_with(ASSASSIN):
        for captive in state.captives:
            state.theirs.change(captive, replace(captive.die, halved=True), ASSASSIN)
