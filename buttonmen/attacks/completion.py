"""Completing an attack with each legal choice of Fire help and Turbo sizes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import PlacedDice
from buttonmen.attack_kinds.fire_help import non_attacking_donors
from buttonmen.attack_kinds.subset_sums import totals
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.validation import (
    any_turbo,
    candidate_kinds,
    legal_help_amounts,
    proposed_attack,
    turbo_dice_to_size,
)

OptionOrder = Callable[[Sequence[int]], Sequence[int]]


def may_need_completion(finder: AttackFinder) -> bool:
    """Return True if an attack among these dice may need Fire help or a Turbo size."""
    return bool(finder.donors) or any_turbo(finder.own + finder.theirs)


def completions(
    finder: AttackFinder, attack: Attack, arrange: OptionOrder = list
) -> Iterator[Attack]:
    """Yield the complete, legal forms of an attack that `AttackFinder.attacks` listed.

    `arrange` orders the options of each choice, so with a shuffle the first form is a random one.
    """
    bare = proposed_attack(finder, attack)
    (kind,) = candidate_kinds(bare)
    asked = turbo_dice_to_size(finder, bare, kind)
    donors = non_attacking_donors(finder.donors, bare.attackers)
    for sizes in product(*(arrange(die.sizes) for die in asked.values())):
        sized = replace(attack, turbo=dict(zip(asked, sizes, strict=True)))
        for help in arrange(legal_help_amounts(finder, kind, bare._replace(attack=sized))):
            for fire in _fire_splits(donors, help, arrange):
                yield replace(sized, fire=fire)


def _fire_splits(donors: PlacedDice, help: int, arrange: OptionOrder) -> Iterator[dict[int, int]]:
    """Yield each way for these Fire dice to give exactly `help`, as their new values."""
    if not help:
        yield {}
        return
    first, *rest = donors
    possible = set(totals(donor.traits.help_amounts for donor in rest))
    for amount in arrange(first.traits.help_amounts):
        if help - amount in possible:
            for values in _fire_splits(rest, help - amount, arrange):
                yield {first.place: first.die.value - amount, **values} if amount else values
