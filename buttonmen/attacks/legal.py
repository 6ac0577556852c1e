"""Listing attacks, and judging the one that a player names."""

from collections.abc import Iterator, Sequence

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attacks.kind import AttackKind, Piece
from buttonmen.dice import Row
from buttonmen.errors import IllegalMove
from buttonmen.position import Seat
from buttonmen.questions import attacker_bar, knows, traits


def attacks(seat: Seat, foe: Seat) -> Iterator[Attack]:
    """Every legal attack, one at a time."""
    own, targets = _pieces(seat.dice), _pieces(foe.dice)
    for kind in order.ATTACKS:
        if attackers := [piece for piece in own if kind in piece.traits.attacks]:
            yield from kind.find(attackers, targets)


def must_attack(seat: Seat, foe: Seat) -> bool:
    return any(attacks(seat, foe))


def judge(seat: Seat, foe: Seat, attack: Attack) -> AttackKind:
    """The kind of a legal attack, inferred if it was not named. Otherwise `IllegalMove`."""
    attackers = _picked(seat.dice, attack.attackers, "one or more of your dice to attack with")
    targets = _picked(foe.dice, attack.targets, "one of your opponent's dice to attack")
    objections = {
        kind: _objection(kind, attackers, targets) for kind in _kinds_meant(attack, attackers)
    }
    for kind, objection in objections.items():
        if objection is None:
            return kind
    # A kind that the dice may make at all is likelier to be what was meant than a barred one.
    meant = min(objections, key=lambda kind: any(kind not in a.traits.attacks for a in attackers))
    raise IllegalMove(objections[meant])


def _kinds_meant(attack: Attack, attackers: Sequence[Piece]) -> list[AttackKind]:
    if attack.kind is None:
        kinds = [kind for kind in order.ATTACKS if knows(attackers[0].die, kind)]
        who = "Those dice" if len(attackers) > 1 else "That die"
        misfit = f"{who} can only attack one die at a time."
    else:
        kinds = [kind for kind in order.ATTACKS if kind.name == attack.kind]
        if not kinds:
            raise IllegalMove("There is no such kind of attack.")
        misfit = f"A {attack.kind} attack is {kinds[0].shape}."
    fitting = [kind for kind in kinds if kind.fits(len(attack.attackers), len(attack.targets))]
    if not fitting:
        raise IllegalMove(misfit)
    return fitting


def _objection(
    kind: AttackKind, attackers: Sequence[Piece], targets: Sequence[Piece]
) -> str | None:
    for attacker in attackers:
        if kind not in attacker.traits.attacks:
            return attacker_bar(attacker.die, kind)
    return kind.objection(attackers, targets)


def _pieces(dice: Row) -> list[Piece]:
    return [Piece(place, die, traits(die)) for place, die in enumerate(dice)]


def _picked(dice: Row, places: Sequence[int], wanted: str) -> list[Piece]:
    if not places:
        raise IllegalMove(f"Pick {wanted}.")
    if min(places) < 0 or max(places) >= len(dice):
        raise IllegalMove("One of those dice is not on the table.")
    if len(set(places)) < len(places):
        raise IllegalMove("A die can only be picked once.")
    return [Piece(place, dice[place], traits(dice[place])) for place in sorted(places)]
