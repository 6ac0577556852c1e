"""Finding the legal attacks by one seat's dice on another's."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, PlacedDie, seen_by
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL
from buttonmen.attack_state import AttackRules
from buttonmen.dice import Row
from buttonmen.die_properties import (
    placed_attacker,
    why_barred,
    why_cannot_attack,
    why_cannot_be_attacked,
)
from buttonmen.position import Seat
from buttonmen.specials import special_of

SKILL_ONLY: Mapping[str, str] = {
    kind.name: "From outside the ring you can only make a Skill attack."
    for kind in order.ATTACKS
    if kind.name != "Skill"
}

# Otherwise a player who is behind could make such attacks for ever, and the round would never end.
AFTER_A_PASS: Mapping[str, str] = {
    kind.name: f"You cannot make a {kind.name} attack straight after a pass."
    for kind in order.ATTACKS
    if kind.optional and not kind.is_limited
}

_OPTIONAL_KIND_NAMES = frozenset(kind.name for kind in order.ATTACKS if kind.optional)
_COMPULSORY_KINDS = tuple(kind for kind in order.ATTACKS if not kind.optional)
_PLAIN_KINDS = tuple(kind for kind in order.ATTACKS if kind.innate and kind.is_applicable([], []))
_NO_KINDS: frozenset[AttackKind] = frozenset()


class AttackFinder:
    """Lists the attacks that `seat` can make on `foe`."""

    def __init__(
        self,
        seat: Seat,
        foe: Seat,
        terms: AttackRules = AttackRules(),
        banned: Mapping[str, str] = {},
        icon_attack: AttackKind | None = None,
    ) -> None:
        """`banned` maps each kind of attack that is not allowed here to the reason."""
        self.seat, self.foe, self.terms = seat, foe, terms
        own, theirs = _placed_row(seat.dice), _placed_row(foe.dice)
        self.own, self.theirs = own.as_attackers, theirs.as_targets
        special = special_of(seat.button)
        if granted := special.skill_attack:
            self.own = tuple(_with_skill_attack(placed, granted) for placed in self.own)
        self.icon_attack = icon_attack
        if icon_attack:
            self.own = tuple(
                placed if why_barred(placed.die, icon_attack) else _with_kind(placed, icon_attack)
                for placed in self.own
            )
        self.donors = (
            [] if own.is_plain else [each for each in self.own if each.traits.help_amounts]
        )
        self._is_plain = own.is_plain and theirs.is_plain and not (granted or icon_attack)
        self.alters_targets = not own.is_plain and any(
            placed.traits.target_rules for placed in self.own
        )
        self._kinds: list[AttackKind] | None = None
        self._banned = {
            **special.never_makes,
            **special_of(foe.button).never_suffers,
            **banned,
        }
        if barred := seat.barred:
            self._banned[barred] = f"You cannot make a {barred} attack straight after another."
        if not theirs.is_plain and any(placed.traits.attacked_last for placed in self.theirs):
            self._protect_last_targets()

    def _protect_last_targets(self) -> None:
        """Close the dice that are attacked last to every attack, if another die must be."""
        exposed = self.theirs
        self.theirs = tuple(
            placed._replace(traits=placed.traits._replace(exposed_to=_NO_KINDS))
            if placed.traits.attacked_last
            else placed
            for placed in exposed
        )
        if not self.must_attack():
            self.theirs = exposed

    def attacks(self, kinds: Sequence[AttackKind] = order.ATTACKS) -> Iterator[Attack]:
        """Yield every legal attack, without its Fire help and Turbo sizes."""
        return self._attacks_by(self.own, kinds)

    def must_attack(self) -> bool:
        """Return True if the seat has an attack that forbids a pass."""
        obliged = [placed for placed in self.own if not placed.traits.optional]
        if self._kinds is not None and len(obliged) == len(self.own):
            # A search that finds nothing is slow, so do it only once.
            return any(not kind.optional for kind in self._kinds)
        return any(self._attacks_by(obliged, _COMPULSORY_KINDS))

    def compels(self, attack: Attack) -> bool:
        """Return True if having this legal attack is enough to forbid a pass."""
        if attack.kind in _OPTIONAL_KIND_NAMES:
            return False
        return not any(self.own[place].traits.optional for place in attack.attackers)

    def kinds(self) -> list[AttackKind]:
        """Return the kinds of which there is at least one attack."""
        if self._kinds is None:
            self._kinds = [kind for kind in order.ATTACKS if any(self.attacks([kind]))]
        return self._kinds

    def bar(self, kind: AttackKind, attackers: PlacedDice, targets: PlacedDice) -> str | None:
        """Return why these dice may not take part in this kind of attack, or None.

        Whether their values match is not considered.
        """
        if self._banned and kind.counts_as in self._banned:
            return self._banned[kind.counts_as]
        for attacker in attackers:
            if kind not in attacker.traits.attacks:
                return why_cannot_attack(attacker.die, kind)
        for target in targets:
            if kind not in target.traits.exposed_to:
                return why_cannot_be_attacked(target.die, kind) or target.traits.attacked_last
        return None

    def _attacks_by(
        self, own: PlacedDice, kinds: Sequence[AttackKind] = order.ATTACKS
    ) -> Iterator[Attack]:
        if self._is_plain and not self._banned:  # as most games are, and then no die is barred
            for kind in _PLAIN_KINDS:
                if kind in kinds:
                    yield from kind.find(own, self.theirs, ())
            return
        able = _NO_KINDS.union(*[placed.traits.attacks for placed in own])
        for kind in kinds:
            if (
                kind in able
                and (not self._banned or kind.counts_as not in self._banned)
                and kind.is_applicable(own, self.theirs)
            ):
                attackers = [placed for placed in own if kind in placed.traits.attacks]
                targets = [placed for placed in self.theirs if kind in placed.traits.exposed_to]
                if self.alters_targets and not kind.in_pairs:
                    yield from self._attacks_on_altered(kind, attackers, targets)
                else:
                    yield from kind.find(attackers, targets, self.donors)

    def _attacks_on_altered(
        self, kind: AttackKind, attackers: PlacedDice, targets: PlacedDice
    ) -> Iterator[Attack]:
        """Yield the attacks without any die that alters its targets' values, then those with."""
        altering = [placed for placed in attackers if placed.traits.target_rules]
        others = [placed for placed in attackers if not placed.traits.target_rules]
        yield from kind.find(others, targets, self.donors)
        if altering:
            yield from kind.find_including(
                altering, others, seen_by(altering, targets), self.donors
            )


def _with_skill_attack(placed: PlacedDie, kind: AttackKind) -> PlacedDie:
    """Return the die with this kind of attack too, if it can join a Skill attack."""
    return _with_kind(placed, kind) if GROUP_SKILL in placed.traits.attacks else placed


def _with_kind(placed: PlacedDie, kind: AttackKind) -> PlacedDie:
    return placed._replace(traits=placed.traits._replace(attacks=placed.traits.attacks | {kind}))


class _PlacedRow(NamedTuple):
    as_attackers: tuple[PlacedDie, ...]
    as_targets: tuple[PlacedDie, ...]
    is_plain: bool  # no die has a skill or is dizzy


@lru_cache(maxsize=16)  # needed twice in a turn: to list the moves, and to validate one
def _placed_row(dice: Row) -> _PlacedRow:
    placed = targets = tuple(starmap(placed_attacker, enumerate(dice)))
    unusual = [die.skills for die in dice if die.skills or die.dizzy]
    if unusual and not order.VALUES.codes.isdisjoint("".join(unusual)):
        targets = tuple(
            each._replace(value=order.VALUES.as_target(each.die, dice).value) for each in placed
        )
    return _PlacedRow(placed, targets, not unusual)
