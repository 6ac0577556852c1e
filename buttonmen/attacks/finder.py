"""One player's dice facing another's: which attacks are there?"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import starmap

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, PlacedDie
from buttonmen.attack_state import AttackRules
from buttonmen.dice import Die, Row
from buttonmen.die_properties import traits, why_cannot_attack, why_cannot_be_attacked
from buttonmen.position import Seat
from buttonmen.specials import special_of

SKILL_ONLY: Mapping[str, str] = {
    kind.name: "From outside the ring you can only make a Skill attack."
    for kind in order.ATTACKS
    if kind.name != "Skill"
}

_NO_KINDS: frozenset[AttackKind] = frozenset()


class AttackFinder:
    def __init__(
        self,
        seat: Seat,
        foe: Seat,
        terms: AttackRules = AttackRules(),
        banned: Mapping[str, str] = {},
    ) -> None:
        """`banned` gives the reason against each kind of attack that is not allowed here."""
        self.seat, self.foe, self.terms = seat, foe, terms
        self.own, self.theirs = _placed_dice(seat.dice), _placed_dice(foe.dice)
        self.donors = [piece for piece in self.own if piece.traits.gifts]
        self._kinds: list[AttackKind] | None = None
        self._banned = {
            **special_of(seat.button).never_makes,
            **special_of(foe.button).never_suffers,
            **banned,
        }

    def attacks(self, kinds: Sequence[AttackKind] = order.ATTACKS) -> Iterator[Attack]:
        """Every legal attack, one at a time, with its Fire help and Turbo sizes left unsaid."""
        return self._attacks_by(self.own, kinds)

    def must_attack(self) -> bool:
        obliged = [piece for piece in self.own if not piece.traits.optional]
        if self._kinds is not None and len(obliged) == len(self.own):
            return bool(self._kinds)  # a fruitless search is the slow kind, so it is made once
        return any(self._attacks_by(obliged))

    def compels(self, attack: Attack) -> bool:
        """Whether having this legal attack is enough to forbid a pass."""
        return not any(self.own[place].traits.optional for place in attack.attackers)

    def kinds(self) -> list[AttackKind]:
        """The kinds of which there is at least one attack."""
        if self._kinds is None:
            self._kinds = [kind for kind in order.ATTACKS if any(self.attacks([kind]))]
        return self._kinds

    def bar(self, kind: AttackKind, attackers: PlacedDice, targets: PlacedDice) -> str | None:
        """Why these dice may not meet in this kind of attack, whatever they show."""
        if kind.name in self._banned:
            return self._banned[kind.name]
        for attacker in attackers:
            if kind not in attacker.traits.attacks:
                return why_cannot_attack(attacker.die, kind)
        for target in targets:
            if kind not in target.traits.exposed_to:
                return why_cannot_be_attacked(target.die, kind)
        return None

    def _attacks_by(
        self, own: PlacedDice, kinds: Sequence[AttackKind] = order.ATTACKS
    ) -> Iterator[Attack]:
        able = _NO_KINDS.union(*[piece.traits.attacks for piece in own])
        for kind in kinds:
            if kind in able and kind.name not in self._banned and kind.at_hand(own, self.theirs):
                attackers = [piece for piece in own if kind in piece.traits.attacks]
                targets = [piece for piece in self.theirs if kind in piece.traits.exposed_to]
                yield from kind.find(attackers, targets, self.donors)


@lru_cache(maxsize=16)  # a row is met twice in a turn: to list the moves, and to judge one
def _placed_dice(dice: Row) -> tuple[PlacedDie, ...]:
    return tuple(starmap(_placed_die, enumerate(dice)))


@lru_cache(maxsize=8192)
def _placed_die(place: int, die: Die) -> PlacedDie:
    return PlacedDie(place, die, traits(die))
