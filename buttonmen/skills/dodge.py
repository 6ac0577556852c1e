"""The Dodge die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.events import Dodged
from buttonmen.skill_definition import Skill
from buttonmen.working_seat import WorkingDie

DODGE = Skill(
    "_",
    "Dodge",
    "When it would be captured it rolls, and escapes if it rolls lower than it showed. "
    "Whoever does capture it scores double.",
    rulings=(
        "An escape is like a failed Trip. The attackers reroll and spend their Jolt and Rage, "
        "and Radioactive acts, but nothing morphs or is copied.",
        "That roll does not resize it. A Konstant die does not roll, so it never escapes.",
        "After a successful Trip it must roll lower than it did in the Trip.",
        "In an attack on several dice, each Dodge die rolls for itself and the rest are captured.",
        "With Poison, its captor's penalty is doubled.",
    ),
    may_escape=True,
)


@DODGE.hook
def roll_to_escape(state: AttackState) -> None:
    """Roll each Dodge die that is about to be captured, and free those that roll lower."""
    if state.is_dry_run or not any(DODGE.on(captive.die) for captive in state.captives):
        return
    state.captives = [captive for captive in state.captives if not _escapes(state, captive)]
    escaped = tuple(at for at, target in enumerate(state.targets) if target not in state.captives)
    targets = tuple(target.die for target in state.targets)
    state.own.log.append(Dodged(state.theirs.number, targets, escaped))


def _escapes(state: AttackState, captive: WorkingDie) -> bool:
    """Roll the die if it has Dodge, and return True if it then shows less."""
    before = captive.die.value
    if DODGE.on(captive.die):
        state.theirs.reroll(captive, DODGE, resize=False)
    return captive.die.value < before


@DODGE.hook
def double_if_captured(halves: int, captured: bool) -> int:
    return halves * 2 if captured else halves
