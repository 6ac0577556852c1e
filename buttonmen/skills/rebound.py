"""The Rebound die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.randomness import DrawReason
from buttonmen.skill_definition import Skill
from buttonmen.working_seat import WorkingDie

REBOUND = Skill(
    "=",
    "Rebound",
    "When it is captured it rolls once more. If it rolls higher than it showed, "
    "you capture the largest die that attacked it.",
    notes=("If several attackers are the largest, one of them is picked at random.",),
    rulings=(
        "The Rebound die is captured all the same, showing its new roll.",
        "That roll does not resize it. A Konstant die does not roll, so it never rebounds.",
        "After a Trip it must beat what it rolled in the Trip.",
        "The attacker is taken as it lies: it does not reroll, change or split, "
        "a Warrior still scores nothing, and its own Rage, Dodge and Rebound do not act.",
        "That attacker's Null, Value and Jolt still act.",
        "The attacking player can lose their last die this way, and both players can at once.",
    ),
)


@REBOUND.hook
def strike_back(state: AttackState) -> None:
    """Roll each captured Rebound die, and give the defender an attacker for each higher roll."""
    if state.is_dry_run:
        return
    for captive in state.captives:
        if REBOUND.on(captive.die) and state.attackers:
            before = captive.die.value
            state.theirs.reroll(captive, REBOUND, resize=False)
            if captive.die.value > before:
                state.lose_attacker(_largest_attacker(state), REBOUND)


def _largest_attacker(state: AttackState) -> WorkingDie:
    """Return the attacker with the most sides, picking at random among equals."""
    most = max(attacker.die.size for attacker in state.attackers)
    largest = [attacker for attacker in state.attackers if attacker.die.size == most]
    if len(largest) == 1:
        return largest[0]
    return largest[state.theirs.roller.chance.pick(range(len(largest)), DrawReason.TOSS)]
