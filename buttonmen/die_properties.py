"""What a die's skills let it do, and what it scores. Nothing here rolls a die."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from buttonmen import order, wildcard
from buttonmen.attack_kinds.base import AttackKind, DieTraits, PlacedDie
from buttonmen.dice import Die, DieRecipe, Recipe, Row
from buttonmen.position import Seat
from buttonmen.skill_definition import Skill


def skills_of(die: Die | DieRecipe) -> list[Skill]:
    """Return the die's skills.

    For a Plasma die in a recipe, this includes Plasma but not the skills in its braces.
    """
    skills = [order.SKILLS[code] for code in die.skills]
    return [*skills, order.PLASMA] if isinstance(die, DieRecipe) and die.plasma else skills


@lru_cache(maxsize=1024)
def in_play(recipe: Recipe) -> Recipe:
    """Return the dice that a round is played with: all but those in Reserve."""
    return tuple(die for die in recipe if not any(skill.sits_out for skill in skills_of(die)))


def counts_for_initiative(die: Die) -> bool:
    return all(skill.counts_for_initiative for skill in skills_of(die))


def has_attack_kind(die: Die, kind: AttackKind) -> bool:
    """Return True if the die has this kind of attack at all, barred or not."""
    return kind.innate or any(type(kind) in skill.grants(die) for skill in skills_of(die))


def why_cannot_attack(die: Die, kind: AttackKind) -> str | None:
    """Return why this die may not make this kind of attack, or None if it may."""
    return why_barred(die, kind) or (None if has_attack_kind(die, kind) else kind.missing_message())


def why_barred(die: Die, kind: AttackKind) -> str | None:
    """Return why this die may not make this kind of attack even if it is granted one, or None."""
    if die.dizzy:
        return "A dizzy die cannot attack on this turn."
    return next(filter(None, (skill.bars_attacker(die, kind) for skill in skills_of(die))), None)


def why_cannot_be_attacked(die: Die, kind: AttackKind) -> str | None:
    """Return why this die is safe from this kind of attack, or None if it is not."""
    return next(filter(None, (skill.bars_target(die, kind) for skill in skills_of(die))), None)


@lru_cache(maxsize=8192)
def traits(die: Die) -> DieTraits:
    """Return what the die's skills, taken together, let it do at its current value."""
    return DieTraits(
        attacks=frozenset(kind for kind in order.ATTACKS if not why_cannot_attack(die, kind)),
        exposed_to=frozenset(
            kind for kind in order.ATTACKS if not why_cannot_be_attacked(die, kind)
        ),
        addends=addends_of(replace(die, value=order.VALUES.as_attacker(die).value)),
        help_amounts=sorted({gift for skill in skills_of(die) for gift in skill.help_amounts(die)}),
        optional=any(skill.optional for skill in skills_of(die)),
        needs_size=any(skill.needs_size for skill in skills_of(die)),
        attacked_last=max((skill.attacked_last for skill in skills_of(die)), default=""),
        target_rules=frozenset(hook.run for hook in order.VALUES.against if hook.skill.on(die)),
    )


def addends_of(die: Die) -> Sequence[int]:
    """Return what the die may add to a total, starting from its value."""
    addends: Sequence[int] = (die.value,)
    for hook in order.ADDENDS:
        if hook.skill.on(die):
            addends = hook.run(die, addends)
    return addends


@lru_cache(maxsize=8192)
def placed_attacker(place: int, die: Die) -> PlacedDie:
    """Return the die as it counts on its owner's turn."""
    return PlacedDie(place, die, traits(die), order.VALUES.as_attacker(die).value)


@lru_cache(maxsize=8192)
def die_score(die: Die, captured: bool) -> int:
    """Return what the die scores, kept or captured, in half points."""
    worth = wildcard.WORTH if die.wild else die.size
    for rule in order.WORTH:
        if rule.skill.on(die):
            worth = rule.run(die)
    if die.halved:
        worth = (worth + 1) // 2
    halves = worth * 2 if captured else worth
    for hook in order.SCORE:
        if hook.skill.on(die):
            halves = hook.run(halves, captured)
    return halves


def score(seat: Seat) -> int:
    """Return the seat's score as the round stands, in half points."""
    return kept_score(seat.dice) + captured_score(seat.captured)


def kept_score(dice: Row) -> int:
    return sum(die_score(die, captured=False) for die in dice)


def captured_score(dice: Row) -> int:
    return sum(die_score(die, captured=True) for die in dice)
