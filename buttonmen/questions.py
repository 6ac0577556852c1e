"""Asking a die's skills what it may do and what it is worth. Questions never roll."""

from collections.abc import Sequence
from functools import lru_cache

from buttonmen import order
from buttonmen.attacks.kind import AttackKind, Traits
from buttonmen.dice import Die, DieRecipe
from buttonmen.position import Seat
from buttonmen.skills.skill import Skill


def skills_of(die: Die | DieRecipe) -> list[Skill]:
    return [order.SKILLS[code] for code in die.skills]


def counts_for_initiative(die: Die) -> bool:
    return all(skill.counts_for_initiative for skill in skills_of(die))


def knows(die: Die, kind: AttackKind) -> bool:
    """Whether the die has this kind of attack at all, barred or not."""
    return kind.inborn or any(kind in skill.grants(die) for skill in skills_of(die))


def attacker_bar(die: Die, kind: AttackKind) -> str | None:
    """Why this die may not make this kind of attack, or None if it may."""
    if die.dizzy:
        return "A dizzy die cannot attack on this turn."
    for skill in skills_of(die):
        if reason := skill.bars_attacker(die, kind):
            return reason
    return None if knows(die, kind) else f"That die cannot make {kind.name} attacks."


@lru_cache(maxsize=8192)
def traits(die: Die) -> Traits:
    shares: Sequence[int] = (die.value,)
    for hook in order.SHARES:
        if hook.skill.on(die):
            shares = hook.run(die, shares)
    return Traits(
        attacks=frozenset(kind for kind in order.ATTACKS if not attacker_bar(die, kind)),
        shares=shares,
    )


def die_score(die: Die, captured: bool) -> int:
    """In half points."""
    halves = die.size * 2 if captured else die.size
    for hook in order.SCORE:
        if hook.skill.on(die):
            halves = hook.run(die, halves, captured)
    return halves


def score(seat: Seat) -> int:
    """The seat's score as the round stands, in half points."""
    kept = sum(die_score(die, captured=False) for die in seat.dice)
    return kept + sum(die_score(die, captured=True) for die in seat.captured)
