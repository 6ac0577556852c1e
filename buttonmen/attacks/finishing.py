"""Every way to say what an attack leaves unsaid: its Fire help and its Turbo sizes."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attacks.bout import Bout
from buttonmen.attacks.help import amounts, others
from buttonmen.attacks.judge import blow_of, kinds_meant, objection, sizes_asked
from buttonmen.attacks.kind import AttackKind, Blow, Pieces
from buttonmen.attacks.totals import totals
from buttonmen.questions import names_size


def leaves_anything_unsaid(bout: Bout) -> bool:
    return bool(bout.donors) or any(names_size(piece.die) for piece in bout.own + bout.theirs)


def finishings(bout: Bout, attack: Attack) -> Iterator[Attack]:
    """The complete, legal forms of an attack that `Bout.attacks` listed."""
    bare = blow_of(bout, attack)
    (kind,) = kinds_meant(bare)
    asked = sizes_asked(bout, bare, kind)
    for sizes in product(*(die.sizes for die in asked.values())):
        sized = replace(attack, turbo=dict(zip(asked, sizes, strict=True)))
        for fire in _fires(bout, kind, bare._replace(attack=sized)):
            yield replace(sized, fire=fire)


def _fires(bout: Bout, kind: AttackKind, blow: Blow) -> Iterator[dict[int, int]]:
    for help in amounts(bout.donors, blow.attackers) if kind.takes_help else [0]:
        if not objection(bout, kind, blow._replace(help=help)):
            yield from _sharings(others(bout.donors, blow.attackers), help)


def _sharings(donors: Pieces, help: int) -> Iterator[dict[int, int]]:
    """Each way for these dice to give exactly so much, as their new values."""
    if not help:
        yield {}
        return
    first, *rest = donors
    possible: Sequence[int] = totals(sorted(donor.traits.gifts) for donor in rest)
    for gift in sorted(first.traits.gifts):
        if help - gift in possible:
            for values in _sharings(rest, help - gift):
                yield {first.place: first.die.value - gift, **values} if gift else values
