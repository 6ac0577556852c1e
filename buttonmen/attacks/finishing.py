"""Every way to say what an attack leaves unsaid: its Fire help and its Turbo sizes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attacks.bout import Bout
from buttonmen.attacks.help import others
from buttonmen.attacks.judge import (
    any_names_size,
    blow_of,
    helps_that_work,
    kinds_meant,
    sizes_asked,
)
from buttonmen.attacks.kind import Pieces
from buttonmen.attacks.totals import totals

Arrange = Callable[[Sequence[int]], Sequence[int]]


def leaves_anything_unsaid(bout: Bout) -> bool:
    return bool(bout.donors) or any_names_size(bout.own + bout.theirs)


def finishings(bout: Bout, attack: Attack, arrange: Arrange = list) -> Iterator[Attack]:
    """The complete, legal forms of an attack that `Bout.attacks` listed.

    `arrange` orders the options of each choice, so with a shuffle the first form is a random one.
    """
    bare = blow_of(bout, attack)
    (kind,) = kinds_meant(bare)
    asked = sizes_asked(bout, bare, kind)
    donors = others(bout.donors, bare.attackers)
    for sizes in product(*(arrange(die.sizes) for die in asked.values())):
        sized = replace(attack, turbo=dict(zip(asked, sizes, strict=True)))
        for help in arrange(helps_that_work(bout, kind, bare._replace(attack=sized))):
            for fire in _sharings(donors, help, arrange):
                yield replace(sized, fire=fire)


def _sharings(donors: Pieces, help: int, arrange: Arrange) -> Iterator[dict[int, int]]:
    """Each way for these dice to give exactly so much, as their new values."""
    if not help:
        yield {}
        return
    first, *rest = donors
    possible = set(totals(donor.traits.gifts for donor in rest))
    for gift in arrange(first.traits.gifts):
        if help - gift in possible:
            for values in _sharings(rest, help - gift, arrange):
                yield {first.place: first.die.value - gift, **values} if gift else values
