"""Every way to say what an attack leaves unsaid: its Fire help and its Turbo sizes."""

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


def may_need_completion(bout: AttackFinder) -> bool:
    return bool(bout.donors) or any_turbo(bout.own + bout.theirs)


def completions(
    bout: AttackFinder, attack: Attack, arrange: OptionOrder = list
) -> Iterator[Attack]:
    """The complete, legal forms of an attack that `AttackFinder.attacks` listed.

    `arrange` orders the options of each choice, so with a shuffle the first form is a random one.
    """
    bare = proposed_attack(bout, attack)
    (kind,) = candidate_kinds(bare)
    asked = turbo_dice_to_size(bout, bare, kind)
    donors = non_attacking_donors(bout.donors, bare.attackers)
    for sizes in product(*(arrange(die.sizes) for die in asked.values())):
        sized = replace(attack, turbo=dict(zip(asked, sizes, strict=True)))
        for help in arrange(legal_help_amounts(bout, kind, bare._replace(attack=sized))):
            for fire in _fire_splits(donors, help, arrange):
                yield replace(sized, fire=fire)


def _fire_splits(donors: PlacedDice, help: int, arrange: OptionOrder) -> Iterator[dict[int, int]]:
    """Each way for these dice to give exactly so much, as their new values."""
    if not help:
        yield {}
        return
    first, *rest = donors
    possible = set(totals(donor.traits.gifts for donor in rest))
    for gift in arrange(first.traits.gifts):
        if help - gift in possible:
            for values in _fire_splits(rest, help - gift, arrange):
                yield {first.place: first.die.value - gift, **values} if gift else values
