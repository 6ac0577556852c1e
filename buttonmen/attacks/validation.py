"""Judging the attack that a player names, and saying what is wrong or missing."""

from collections.abc import Mapping, Sequence

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_kinds.fire_help import headroom, non_attacking_donors, possible_help
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.resolution import dry_run
from buttonmen.dice import Die
from buttonmen.die_properties import has_attack_kind
from buttonmen.english import listed, number_ranges
from buttonmen.errors import IllegalMove, UnfinishedAttack
from buttonmen.recipes import MAX_SIDES


def validate_attack(bout: AttackFinder, attack: Attack) -> AttackKind:
    """The kind of a legal attack, inferred if it was not named. Otherwise `IllegalMove`."""
    blow = proposed_attack(bout, attack)
    objections = {kind: why_illegal(bout, kind, blow) for kind in candidate_kinds(blow)}
    legal = [kind for kind, reason in objections.items() if reason is None]
    unhelped = [
        kind for kind in objections if kind not in legal and _least_help_needed(bout, kind, blow)
    ]
    if not legal and not unhelped:
        # A kind that these dice may make at all is likelier to be what was meant.
        meant = min(objections, key=lambda kind: bool(bout.bar(kind, blow.attackers, blow.targets)))
        raise IllegalMove(objections[meant])
    if not legal:
        least = _least_help_needed(bout, unhelped[0], blow)
        raise UnfinishedAttack(f"That needs {least} of help from your Fire dice.", fire=least)
    if unhelped or _kinds_differ(bout, attack, legal):
        names = tuple(kind.name for kind in objections if kind in legal + unhelped)
        raise UnfinishedAttack(
            f"That can be a {listed(names, 'or')} attack, and it matters. Choose one.", kinds=names
        )
    _check_turbo_sizes(attack, turbo_dice_to_size(bout, blow, legal[0]))
    _check_turbo_bounds(bout, attack)
    return legal[0]


def proposed_attack(bout: AttackFinder, attack: Attack) -> ProposedAttack:
    attackers = _dice_at(bout.own, attack.attackers, "one or more of your dice to attack with")
    targets = _dice_at(bout.theirs, attack.targets, "one of your opponent's dice to attack")
    help = _help_given(bout, attackers, attack.fire) if attack.fire else 0
    return ProposedAttack(attackers, targets, attack, help)


def candidate_kinds(blow: ProposedAttack) -> list[AttackKind]:
    attackers, targets, attack, _ = blow
    if attack.kind is None:
        meant = [
            kind
            for kind in order.ATTACKS
            if kind.at_hand(attackers, targets)
            and any(has_attack_kind(a.die, kind) for a in attackers)
        ]
    else:
        meant = [kind for kind in order.ATTACKS if kind.name == attack.kind]
    kinds = [kind for kind in meant if kind.fits(len(attackers), len(targets))]
    if not kinds:
        raise IllegalMove(_wrong_count_message(blow))
    return kinds


def why_illegal(bout: AttackFinder, kind: AttackKind, blow: ProposedAttack) -> str | None:
    if reason := bout.bar(kind, blow.attackers, blow.targets):
        return reason
    if blow.help and not kind.takes_help:
        return "Fire dice can help only a Skill attack, or a Power attack by one die."
    if blow.help and blow.help > (room := headroom(blow.attackers)):
        return f"Help cannot raise dice past their size, so these can take {room} at most."
    return kind.objection(blow)


def legal_help_amounts(bout: AttackFinder, kind: AttackKind, blow: ProposedAttack) -> list[int]:
    """Each amount of help that is to be had and makes the attack legal, ascending."""
    if bout.bar(kind, blow.attackers, blow.targets):
        return []
    return kind.enough(blow, possible_help(bout.donors, blow.attackers) if kind.takes_help else [0])


def turbo_dice_to_size(
    bout: AttackFinder, blow: ProposedAttack, kind: AttackKind
) -> dict[int, Die]:
    if not any_turbo([*blow.attackers, *blow.targets]):
        return {}
    return dry_run(bout, blow.attack, kind).sizes_asked


def any_turbo(pieces: PlacedDice) -> bool:
    return any(piece.traits.names_size for piece in pieces)


def _dice_at(pieces: PlacedDice, places: Sequence[int], wanted: str) -> PlacedDice:
    if not places:
        raise IllegalMove(f"Pick {wanted}.")
    if min(places) < 0 or max(places) >= len(pieces):
        raise IllegalMove("One of those dice is not on the table.")
    if len(set(places)) < len(places):
        raise IllegalMove("A die can only be picked once.")
    return [pieces[place] for place in places]


def _help_given(bout: AttackFinder, attackers: PlacedDice, values: Mapping[int, int]) -> int:
    donors = {donor.place: donor for donor in non_attacking_donors(bout.donors, attackers)}
    help = 0
    for piece in _dice_at(bout.own, list(values), "a Fire die"):
        gift = piece.die.value - values[piece.place]
        if gift and piece.place not in donors:
            raise IllegalMove("Only a Fire die that is in play and not attacking can give help.")
        if gift and gift not in piece.traits.gifts:
            raise IllegalMove(f"That Fire die can show only {number_ranges(piece.die.settings)}.")
        help += gift
    return help


def _least_help_needed(bout: AttackFinder, kind: AttackKind, blow: ProposedAttack) -> int:
    """The least help that would make the attack legal, if none was given. Otherwise 0."""
    if blow.help or not bout.donors:
        return 0
    return min(legal_help_amounts(bout, kind, blow), default=0)


def _kinds_differ(bout: AttackFinder, attack: Attack, kinds: Sequence[AttackKind]) -> bool:
    if len(kinds) == 1:
        return False
    first, *rest = (dry_run(bout, attack, kind) for kind in kinds)
    return any(other != first for other in rest)


def _check_turbo_sizes(attack: Attack, asked: dict[int, Die]) -> None:
    for place, die in asked.items():
        if attack.turbo.get(place) not in die.sizes:
            raise UnfinishedAttack(
                f"Name the Turbo die's next size: {number_ranges(die.sizes)}.", turbo=asked
            )


def _check_turbo_bounds(bout: AttackFinder, attack: Attack) -> None:
    """A size that is not needed is ignored. But logs keep the move, so it must not be nonsense."""
    for place, size in attack.turbo.items():
        if not (0 <= place < len(bout.own) and 0 <= size <= MAX_SIDES):
            raise IllegalMove(f"A Turbo size is for one of your dice, and is 0 to {MAX_SIDES}.")


def _wrong_count_message(blow: ProposedAttack) -> str:
    attackers, targets, attack, _ = blow
    if attack.kind is None:
        who = "Those dice" if len(attackers) > 1 else "That die"
        return f"{who} cannot attack {len(targets)} dice at once."
    named = next((kind for kind in order.ATTACKS if kind.name == attack.kind), None)
    if named is None:
        return "There is no such kind of attack."
    return f"A {named.name} attack is {named.shape}."
